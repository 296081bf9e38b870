import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { isProblem } from '#client';
import { type Player, TOKEN } from '#contract';
import { unlessClosed } from '../credentials.js';
import { EXIT, Failure } from '../failure.js';
import type { Service } from '../service.js';
import { print, type Shell } from '../shell.js';
import { TokenStore } from '../token-store.js';

interface Account {
  readonly me: Pick<Player, 'id' | 'name'>;
  readonly token: string;
}

/** With `FOURFOLD_TOKEN`, else with the token that is kept for this name, else by registering it. */
export function signIn(service: Service, name: string, shell: Shell): Promise<Account> {
  const token = shell.env.FOURFOLD_TOKEN?.trim();
  return token ? byToken(service, token) : byName(service, name, shell);
}

async function byToken({ client, url }: Service, token: string): Promise<Account> {
  if (!TOKEN.test(token)) throw new Failure('FOURFOLD_TOKEN is not a player’s token.', EXIT.wrongUsage);
  const me = await unlessClosed(client.withToken(token).me());
  if (!me) throw new Failure(`${url} does not know FOURFOLD_TOKEN. It may have been replaced.`);
  if (!me.bot)
    throw new Failure(
      `FOURFOLD_TOKEN is that of ${me.name}, who is a person. Give a bot’s token, or unset it to register a bot.`,
    );
  return { me, token };
}

async function byName({ client, url }: Service, name: string, shell: Shell): Promise<Account> {
  const tokens = new TokenStore(shell.env, url, folderOf(name));
  // The servers of this machine share a folder, so there may be several.
  for (const token of tokens.all()) {
    const me = await unlessClosed(client.withToken(token).me());
    if (me) return { me, token };
  }

  tokens.requireWritable();
  try {
    const me = await client.register(name, { bot: true });
    tokens.keep(me.id, me.token);
    print(shell.stdout, `Registered the bot ${me.name}. Its token is kept in ${tokens.folder}.`);
    return { me, token: me.token };
  } catch (error) {
    if (!isProblem(error)) throw error;
    throw new Failure(`Cannot register ${name}. ${error.message} ${adviceOn(error.code)}`.trim());
  }
}

function adviceOn(code: string): string {
  if (code === 'name-taken')
    return 'No token kept here works for it. Choose another with --name, or put its token in FOURFOLD_TOKEN.';
  if (code === 'forbidden') return 'Then put the bot’s token in FOURFOLD_TOKEN.';
  return code === 'invalid-request' ? 'Choose another with --name.' : '';
}

/** Apart from people's tokens, which other commands try in turn. A name may be too long for a file's. */
function folderOf(name: string): string {
  const plain = name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
  return join('bots', createHash('sha256').update(plain).digest('hex').slice(0, 16));
}
