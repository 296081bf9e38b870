import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ClockRequest,
  type ComputerLevel,
  ConnectionError,
  type FourfoldClient,
  type Game,
  isProblem,
} from '#client';
import { isClassic } from '#rules';
import { shapeOf } from '../board-options.js';
import { readerFor } from '../credentials.js';
import { EXIT, Failure } from '../failure.js';
import { readTop, topText } from '../ranking.js';
import { type Service, withService } from '../service.js';
import type { Shell } from '../shell.js';
import { isLoopback } from '../this-machine.js';
import { TokenStore } from '../token-store.js';
import { Seating, type Table } from './seating.js';
import { SignIn } from './sign-in.js';
import { Left, Terminal } from './terminal.js';
import { takeTurns } from './turns.js';

const LEADERS_SHOWN = 10;
const LINGER_MS = 2000;

export interface PlayOptions {
  readonly url?: string;
  readonly columns?: number;
  readonly rows?: number;
  readonly connect?: number;
  readonly unrated?: boolean;
  readonly clock?: ClockRequest;
  readonly computer?: ComputerLevel;
  readonly computerFirst?: boolean;
  readonly quick?: boolean;
  readonly online?: boolean;
  readonly invite?: string;
  readonly join?: string;
  readonly resume?: string;
  readonly rematch?: string;
}

export async function play(options: PlayOptions, shell: Shell): Promise<void> {
  // Before anybody has typed a name.
  const shape = shapeOf(options);
  if (options.computerFirst && !options.computer)
    throw new Failure('--computer-first needs --computer, with a level.', EXIT.wrongUsage);
  if (options.computer === 'perfect' && !isClassic(shape))
    throw new Failure(
      'The perfect computer plays only on the classic board. Choose hard for another.',
      EXIT.wrongUsage,
    );

  await withService(options, shell, async (service) => {
    const tokens = new TokenStore(shell.env, service.url);
    tokens.requireWritable();
    const reader = await readerFor(service, shell.env);
    const terminal = new Terminal(shell);
    const client = reader.withOptions({ signal: terminal.interrupted });
    const signIn = new SignIn(client, tokens, terminal);
    try {
      const seating = new Seating(client, signIn, terminal);
      const first = await sitDown(seating, { ...options, ...shape });
      if (first.game.status === 'waiting' && !options.quick && !first.game.rematchOf)
        terminal.say(invitation(commandFor(first, shell), service));

      for (let table: Table | undefined = first; table;) {
        const { status } = await playAt(table, service, terminal, commandFor(table, shell));
        table = status === 'finished' ? await seating.again(table) : undefined;
      }
      // The opponent has yet to read the ranking, from a server that ends with this command.
      if (first.players.length === 1 && !first.game.computer && service.kind === 'temporary')
        await sleep(LINGER_MS);
    } finally {
      terminal.close();
      await signIn.leave();
    }
  });
}

function sitDown(seating: Seating, options: PlayOptions): Promise<Table> {
  const { columns, rows, connect, unrated, clock, computer, quick, online, invite, join, resume, rematch } =
    options;
  const terms = { columns, rows, connect, rated: !unrated, clock };
  const settings = { ...terms, opponent: invite, computer, computerFirst: options.computerFirst };

  if (quick) return seating.quickMatch(terms);
  if (rematch !== undefined) return seating.rematch(rematch);
  if (join !== undefined) return seating.join(join);
  if (resume !== undefined) return seating.resume(resume);
  return online || computer || invite !== undefined
    ? seating.online(settings)
    : seating.atOneKeyboard(settings);
}

/** The command that leads to this game. In a clone there is no `fourfold` on the PATH. */
function commandFor({ game, players }: Table, { env }: Shell): string {
  const program = env.npm_lifecycle_event === 'play' ? 'npm run play --' : 'fourfold play';
  return `${program} ${players.length === 1 ? '--join' : '--resume'} ${game.id}`;
}

async function playAt(table: Table, service: Service, terminal: Terminal, command: string): Promise<Game> {
  try {
    const game = await takeTurns(table, terminal);
    if (game.status === 'finished') terminal.say(`\n${await rankingAfter(game, table.players[0].client)}`);
    return game;
  } catch (error) {
    const wayBack = `The game is kept${table.game.clock ? ', and its clock runs' : ''}. To go on:\n  ${command}${service.kind === 'named' ? ` --url ${service.url}` : ''}`;
    if (error instanceof Left) {
      throw new Failure(
        `${error.message} ${(await withdraw(table)) ? 'Nobody had joined, so the game is cancelled.' : wayBack}`,
        error.exitCode,
      );
    }
    throw error instanceof ConnectionError || isProblem(error)
      ? new Failure(`${error.message} ${wayBack}`)
      : error;
  }
}

function invitation(command: string, { url }: Service): string {
  const limit = isLoopback(url)
    ? '\nThat address works on this machine only. For another, the server needs HOST=0.0.0.0, and they need its address.'
    : '';
  return `\nYour opponent runs:\n  ${command} --url ${url}${limit}`;
}

/** So that nobody joins a player who has gone. If somebody just has, the server refuses, and the game is kept. */
async function withdraw({ game, players: [creator] }: Table): Promise<boolean> {
  if (game.status !== 'waiting') return false;
  return creator.client
    .withOptions({ signal: undefined, retries: 0, timeoutMs: 2000 })
    .cancelGame(game.id)
    .then(
      () => true,
      () => false,
    );
}

/** The leaders, and this game's players if they are on the first page. */
async function rankingAfter({ players }: Game, client: FourfoldClient): Promise<string> {
  const { items, total } = await readTop(client);
  const isSeated = (id: string): boolean => id === players.red?.id || id === players.green?.id;
  return topText({
    items: items.filter(({ player }, index) => index < LEADERS_SHOWN || isSeated(player.id)),
    total,
  });
}
