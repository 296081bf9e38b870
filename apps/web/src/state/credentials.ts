import { ConnectionError, isProblem, type Registration } from '#client';
import { KEY_TOKEN, PLAIN_CODE, plainCode, TOKEN } from '#contract';
import { type Account, service } from './accounts.js';
import { isSpent, SPENT } from './links.js';
import { signIn, withNewToken } from './session.js';
import { refuseSecretAsName } from './typed-secrets.js';

export interface Credential {
  readonly kind: 'code' | 'link' | 'token';
  readonly secret: string;
}

/** The name is somebody's, and that may be whoever typed it. */
export class NameHasOwner extends Error {}

class NoPlayersToken extends Error {}

export async function register(name: string, shared: boolean): Promise<Account> {
  refuseSecretAsName(name);
  return withNewToken({ request: `name ${name}`, shared, hasCard: true }, (token, card) =>
    service.register(name, token, undefined, { ...card, shared }),
  ).catch((error: unknown) => {
    throw isProblem(error, 'name-taken') ? new NameHasOwner(error.message) : error;
  });
}

/** From what was typed or pasted: a code, a token, or a link that holds either kind of secret. A spent link may be out of the history. */
export function credentialIn(text: string): Credential {
  const inAddress = /(?<=(link|token)=)[\w-]+/.exec(text)?.[0];
  if (inAddress && isSpent(inAddress)) throw new Error(SPENT);
  const link = /(?<=[?&]link=)[\w-]+/.exec(text)?.[0];
  if (link) return { kind: 'link', secret: link };
  const token = /ff_[\w-]{43,}|(?<=token=)[\w-]+/.exec(text)?.[0];
  const secret = token ?? text.trim();
  return { kind: token || TOKEN.test(secret) || KEY_TOKEN.test(secret) ? 'token' : 'code', secret };
}

export async function signInWith({ kind, secret }: Credential, shared: boolean): Promise<Account> {
  if (kind === 'token') return signIn({ ...(await ownerOf(secret)), shared });
  return withNewToken({ request: secret, shared, worksOnce: kind === 'link' }, (token) =>
    kind === 'link'
      ? service.signInWithLink(secret, token, { shared }).catch(explainCard)
      : tokenForCode(secret, token, shared).catch((error: unknown) => explainAdminToken(secret, error)),
  );
}

export async function tokenForCode(code: string, token: string, shared: boolean): Promise<Registration> {
  if (!PLAIN_CODE.test(plainCode(code)))
    throw new Error('That is not a code. One has 15 letters and digits, like 7G2KM-Q9XWD-4BT0E.');
  return service.signInWithCode(code, token, { shared }).catch(explainCard);
}

/** The admin token may look like a code. */
async function explainAdminToken(text: string, error: unknown): Promise<never> {
  const refusal =
    isProblem(error) || error instanceof ConnectionError
      ? undefined
      : await ownerOf(text).catch((failure: unknown) => failure);
  throw refusal instanceof NoPlayersToken ? refusal : error;
}

function explainCard(error: unknown): never {
  if (isProblem(error, 'invalid-request'))
    throw new Error('That is not a whole code or link. It may have been cut short.');
  throw isProblem(error, 'unauthenticated') ? new Error(error.message) : error;
}

async function ownerOf(token: string): Promise<Registration> {
  if (!/^[!-~]+$/.test(token)) throw new Error('That is no token, and no sign-in link.');
  const { id, name, bot } = await service
    .withToken(token)
    .me()
    .catch((error: unknown) => {
      if (isProblem(error, 'forbidden'))
        throw new NoPlayersToken(
          `That is ${KEY_TOKEN.test(token) ? 'a key' : 'the admin token'}. It unlocks the Admin page, and signs no player in.`,
        );
      if (!isProblem(error, 'unauthenticated')) throw error;
      throw new Error(
        TOKEN.test(token)
          ? 'That token is not known here. It may have been replaced.'
          : 'That is not a token. One has 43 characters or more, and most begin with ff_.',
      );
    });
  return { id, name, bot, token };
}
