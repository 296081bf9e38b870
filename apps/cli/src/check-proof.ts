import type { Game } from '#client';
import { withExistingStore } from './admin/with-admin.js';
import { adminTokenFor, readerFor } from './credentials.js';
import { EXIT, Failure } from './failure.js';
import { paintBoard, wantsColor } from './paint.js';
import { readCheckpointFile, readText } from './read-text.js';
import { counted, print, printJson, type Shell } from './shell.js';

/** The largest proof, laid out and in UTF-16. */
const MOST_KIB = 32 * 1024;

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
  readonly keptSize: number | null;
}

/** It runs the server's own rules, but starts no server, and asks one only for `--checkpoint`. */
export async function checkProof(file: string, options: CheckProofOptions, shell: Shell): Promise<void> {
  const checks = await import('#server');
  const verifier = checks.readVerifier(options.key);
  if (!verifier)
    throw new Failure('--key must be a verifier key, as GET /v1/checkpoint/key gives it.', EXIT.wrongUsage);

  try {
    const { checkpoint, events } = checks.checkProof(await readText(file, MOST_KIB, shell), verifier);
    const game = checks.replayProven(events);
    const kept =
      options.checkpoint === undefined
        ? undefined
        : await checks.checkSameLog(
            checkpoint,
            await readCheckpointFile(options.checkpoint, shell),
            verifier,
            (from, to) => consistency(from, to, options, shell),
          );

    const proven = { game, origin: verifier.name, size: checkpoint.size, keptSize: kept?.size ?? null };
    if (options.json) printJson(shell.stdout, proven);
    else report(proven, shell);
  } catch (error) {
    throw error instanceof checks.BadProof ? new Failure(error.message) : error;
  }
}

async function consistency(
  from: number,
  to: number,
  { url }: CheckProofOptions,
  shell: Shell,
): Promise<readonly string[]> {
  let hashes: readonly string[] = [];
  await withExistingStore(url, shell, async (service) => {
    const client = await readerFor(service, shell.env, adminTokenFor(service, shell.env));
    ({ hashes } = await client.consistency(from, to));
  });
  return hashes;
}

function report({ game, origin, size, keptSize }: Proven, shell: Shell): void {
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
      ...(keptSize === null
        ? []
        : [`It is the same log as in the checkpoint that you kept, of ${counted(keptSize, 'event')}.`]),
      `It cannot show whether the game was ${voided ? 'unvoided' : 'voided'} after its last event here.`,
    ].join('\n'),
  );
}
