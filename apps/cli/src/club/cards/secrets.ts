import { type AdminClient, type FourfoldClient, isProblem, newCard, type NewPlayer, newToken } from '#client';
import { MAX_NAMES } from '#contract';
import { batches } from '#sheets';

/** All that a card has and the server cannot show again. It is made here, so that it can be saved before it is sent. */
export type Secrets = Omit<NewPlayer, 'id' | 'name' | 'bot'>;

/** A card whose player may not exist yet. */
export interface Draft {
  readonly name: string;
  /** The server's key of the name. */
  readonly key: string;
  readonly reference?: string;
  readonly secrets: Secrets;
}

export function newSecrets(): Secrets {
  return { token: newToken(), ...newCard() };
}

export function secretsOf({ id, name, bot, ...secrets }: NewPlayer): Secrets {
  return secrets;
}

export async function enrolWith(
  admin: AdminClient,
  drafts: readonly Draft[],
  bot?: boolean,
): Promise<readonly NewPlayer[]> {
  const { items } = await admin.enrol(
    drafts.map(({ name }) => name),
    drafts.map(({ secrets }) => secrets.token),
    drafts.map(({ secrets }) => ({ ...newCard(), ...secrets })),
    { bot, references: drafts.map(({ reference }) => reference ?? null) },
  );
  // What was not saved beforehand is no part of the card.
  return items.map(({ id, name, token }, index) => ({ id, name, token, ...drafts[index]?.secrets }));
}

/** The tokens of those whose code has been replaced. Repeating an enrolment changes nothing, and tells that. */
export async function replacedAmong(admin: AdminClient, cards: readonly NewPlayer[]): Promise<Set<string>> {
  const replaced = new Set<string>();
  const coded = cards.flatMap(({ code, linkSecret, ...player }) =>
    code && linkSecret ? { ...player, code, linkSecret } : [],
  );
  const kinds = [coded.filter(({ bot }) => bot), coded.filter(({ bot }) => !bot)];
  for (const batch of kinds.flatMap((kind) => [...batches(kind, MAX_NAMES)])) {
    const { items } = await admin.enrol(
      batch.map(({ name }) => name),
      batch.map(({ token }) => token),
      batch,
      { bot: batch[0]?.bot },
    );
    for (const { token, code } of items) if (!code) replaced.add(token);
  }
  return replaced;
}

/** The card of whomever the secrets sign in, if anybody. */
export async function cardWith(client: FourfoldClient, secrets: Secrets): Promise<NewPlayer | undefined> {
  try {
    const { id, name, bot } = await client.withToken(secrets.token).me();
    return { id, name, ...(bot && { bot }), ...secrets };
  } catch (error) {
    if (isProblem(error, 'unauthenticated')) return undefined;
    throw error;
  }
}
