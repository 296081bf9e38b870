import { type AdminClient, type FourfoldClient, isProblem, newToken, type Registration } from '#client';

/** All that a card has and the server cannot show again. It is made here, so that it can be saved before it is sent. */
export type Secrets = Omit<Registration, 'id' | 'name'>;

/** A card whose player may not exist yet. */
export interface Draft {
  readonly name: string;
  /** The server's key of the name. */
  readonly key: string;
  readonly secrets: Secrets;
}

export function newSecrets(): Secrets {
  return { token: newToken() };
}

export function secretsOf({ id, name, ...secrets }: Registration): Secrets {
  return secrets;
}

export async function enrolWith(
  admin: AdminClient,
  drafts: readonly Draft[],
): Promise<readonly Registration[]> {
  const { items } = await admin.enrol(
    drafts.map(({ name }) => name),
    drafts.map(({ secrets }) => secrets.token),
  );
  return items;
}

/** The card of whomever the secrets sign in, if anybody. */
export async function cardWith(client: FourfoldClient, secrets: Secrets): Promise<Registration | undefined> {
  try {
    const { id, name } = await client.withToken(secrets.token).me();
    return { id, name, ...secrets };
  } catch (error) {
    if (isProblem(error, 'unauthenticated')) return undefined;
    throw error;
  }
}
