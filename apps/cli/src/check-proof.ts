import type { FourfoldClient, Game } from '#client';
import { readerFor } from './credentials.js';
import { EXIT, Failure } from './failure.js';
import { paintBoard, wantsColor } from './paint.js';
import { readCheckpointFile, readText } from './read-text.js';
import { withService } from './service.js';
import { print, printJson, type Shell } from './shell.js';

/** The largest proof, laid out and in UTF-16. */
const MOST_KIB = 32 * 1024;

const GAME_LINK = /^(?<url>https?:\/\/[^#]+)#\/games\/(?<id>[^?/]+)/i;

export interface CheckProofOptions {
  readonly key: string;
  readonly checkpoint?: string;
  readonly url?: string;
  readonly json?: boolean;
}

interface Proven {
  readonly game: Game;
  readonly origin: string;
  readonly size: number;
  /** Its size, and how many of the game's events it has. */
  readonly kept: { readonly size: number; readonly events: number } | null;
}

/** It runs the server's own rules, but starts no server, and asks one only for a link or `--checkpoint`. */
export async function checkProof(source: string, options: CheckProofOptions, shell: Shell): Promise<void> {
  const checks = await import('#server');
  const verifier = checks.readVerifier(options.key);
  if (!verifier)
    throw new Failure('--key must be a verifier key, as GET /v1/checkpoint/key gives it.', EXIT.wrongUsage);

  const { url = options.url, id } = GAME_LINK.exec(source)?.groups ?? {};
  const proof = id
    ? JSON.stringify(await (await readerAt(url, shell)).proof(id))
    : await readText(source, MOST_KIB, shell);

  try {
    const { checkpoint, events } = checks.checkProof(proof, verifier);
    const game = checks.replayProven(events.map(({ event }) => event));
    if (id && id.toLowerCase() !== game.id)
      throw new Failure(`The server sent the proof of another game, ${game.id}.`);
    const kept =
      options.checkpoint === undefined
        ? undefined
        : await checks.checkSameLog(
            checkpoint,
            await readCheckpointFile(options.checkpoint, shell),
            verifier,
            async (from, to) => (await (await readerAt(url, shell)).consistency(from, to)).hashes,
          );

    const proven = {
      game,
      origin: verifier.name,
      size: checkpoint.size,
      kept: kept
        ? { size: kept.size, events: events.filter(({ position }) => position <= kept.size).length }
        : null,
    };
    if (options.json) printJson(shell.stdout, proven);
    else report(proven, shell);
  } catch (error) {
    throw error instanceof checks.BadProof ? new Failure(error.message) : error;
  }
}

function readerAt(url: string | undefined, shell: Shell): Promise<FourfoldClient> {
  const beforeStarting = (): never => {
    throw new Failure(
      '--checkpoint needs the club’s server, to prove that both are of one log. Name it with --url.',
    );
  };
  // The club is not trusted, so it is sent no admin token.
  return withService({ url, beforeStarting }, shell, (service) => readerFor(service, shell.env, ''));
}

function report({ game, origin, size, kept }: Proven, shell: Shell): void {
  const { id, players, message, finishedAt, version, voided, recorded } = game;
  print(shell.stdout, `Game ${id}`);
  shell.stdout.write(`${paintBoard(game, wantsColor(shell))}\n`);
  print(
    shell.stdout,
    [
      message,
      `Red is player ${String(players.red?.id)}, and green is player ${String(players.green?.id)}. It was finished at ${String(finishedAt)}.`,
      ...(recorded ? ['An admin recorded it, so the moves and the time are their word.'] : []),
      `The proof holds: its ${version} events follow the rules, and are among the ${size.toLocaleString('en')} that ${origin} signed.`,
      ...(kept ? [`The checkpoint that you kept is of the same log, ${coverage(kept.events, version)}`] : []),
      `It cannot show whether the game was ${voided ? 'unvoided' : 'voided'} after its last event here.`,
    ].join('\n'),
  );
}

function coverage(pinned: number, all: number): string {
  return pinned === all
    ? 'and has each of these events.'
    : `but has only ${pinned} of these ${all} events. It does not vouch for the rest.`;
}
