import { availableParallelism } from 'node:os';
import { type ClockRequest, isProblem, newKey, type QuickMatchRequest } from '#client';
import type { Shape } from '#rules';
import { shapeOf } from '../board-options.js';
import { EXIT, Failure } from '../failure.js';
import { limitsOf } from '../programs/options.js';
import { readPrograms } from '../programs/read-programs.js';
import { type Service, withService } from '../service.js';
import { counted, print, type Shell } from '../shell.js';
import { signIn } from './account.js';
import { Engine } from './engine.js';
import { Link } from './link.js';
import { Offer } from './offer.js';
import { Tables } from './tables.js';

export interface BotOptions extends Partial<Shape> {
  readonly url?: string;
  readonly name?: string;
  readonly tournament?: string;
  readonly quick?: boolean;
  readonly clock?: ClockRequest;
  readonly unrated?: boolean;
  readonly moveTime: number;
  readonly spareTime: number;
  readonly concurrency?: number;
  readonly wrap?: string;
}

export async function bot(written: string, options: BotOptions, shell: Shell): Promise<void> {
  const terms = termsOf(options);
  const [program, ...others] = readPrograms([written], options.wrap, shell);
  if (!program || others.length > 0)
    throw new Failure(`A bot is one program, and ${written} has ${others.length + 1}.`, EXIT.wrongUsage);

  const cores = Math.min(options.concurrency ?? Infinity, availableParallelism());
  const engine = new Engine(program, limitsOf(options), cores, shell.env);
  // Its reason is the first thing that went wrong, or else the interruption.
  const ending = new AbortController();
  const interruption = new Error('Stopped.');
  ending.signal.addEventListener('abort', () => engine.stop());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    shell.on(signal, () => ending.abort(interruption));

  try {
    await engine.requireLoadable(shapeOf(options));
    await withService(options, shell, (service) => attend(service, engine, terms, options, ending, shell));
  } catch (error) {
    ending.abort(error);
  }
  if (ending.signal.reason !== interruption) throw ending.signal.reason;
}

function termsOf(options: BotOptions): QuickMatchRequest | undefined {
  const { quick, columns, rows, connect, clock, unrated } = options;
  if (quick) return { ...shapeOf(options), clock, rated: !unrated };
  if (columns ?? rows ?? connect ?? clock ?? unrated)
    throw new Failure(
      'The board’s flags, --clock and --unrated need --quick. Other games come with their own terms.',
      EXIT.wrongUsage,
    );
  return undefined;
}

/** Plays until `ending` is aborted, which any failure does. */
async function attend(
  service: Service,
  engine: Engine,
  terms: QuickMatchRequest | undefined,
  { name = engine.program.name, tournament }: BotOptions,
  ending: AbortController,
  shell: Shell,
): Promise<void> {
  const client = service.client.withOptions({ signal: ending.signal });
  const { me, token } = await signIn({ ...service, client }, name, shell);
  const link = new Link(client.withToken(token), ending, shell);
  const tables = new Tables({ me: me.id, link, engine, shell });
  const offer = terms && new Offer(terms, link, tables, engine);

  try {
    if (tournament !== undefined) await enter(tournament, link, shell);
    await tables.follow();
    await offer?.keep();
    print(shell.stdout, `${me.name} is ready at ${service.url}.`);
    await link.pause(Infinity);
  } catch (error) {
    ending.abort(error);
  }

  await offer?.withdraw();
  const { playing } = tables;
  if (playing > 0)
    print(
      shell.stdout,
      `${counted(playing, 'game')} ${playing === 1 ? 'is' : 'are'} kept, and any clock runs. Start the bot again to go on.`,
    );
}

async function enter(id: string, link: Link, shell: Shell): Promise<void> {
  const idempotencyKey = newKey();
  try {
    const { name } = await link.send((client) => client.enter(id, { idempotencyKey }));
    print(shell.stdout, `Entered in ${name}.`);
  } catch (error) {
    throw isProblem(error) ? new Failure(`Cannot enter the tournament. ${error.message}`) : error;
  }
}
