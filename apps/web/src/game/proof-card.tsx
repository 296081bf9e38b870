import type { VNode } from 'preact';
import { reader } from '../state/accounts.js';
import { useClub } from '../state/club.js';
import { linkTo } from '../state/route.js';
import { useAction } from '../state/use-action.js';
import { isRefusal, useRead } from '../state/use-read.js';
import { CopyField } from '../ui/copy-field.js';
import { saveFile } from '../ui/save-file.js';
import { Failure } from '../ui/states.js';

/** Nothing, in a club that has no signing key. */
export function ProofCard({ gameId }: { gameId: string }): VNode | null {
  const key = useRead(['checkpoint-key'], (client) => client.checkpointKey(), { isFinal: true });
  const { run, error } = useAction({ changes: 'nothing' });
  const file = `proof-${gameId}.json`;
  // A closed club would not give the proof to a command that has no token.
  const isClosed = useClub()?.reads === 'players';
  const source = isClosed
    ? `"$HOME/Downloads/${file}"`
    : `'${linkTo(`games/${gameId}`).replaceAll("'", '%27')}'`;

  async function download(): Promise<string> {
    const proof = await reader.value.proof(gameId);
    saveFile(file, new Blob([JSON.stringify(proof)], { type: 'application/json' }));
    return `Downloaded ${file}.`;
  }
  if (!key.value && (!key.error || isRefusal(key.error))) return null;
  return (
    <details class="proof">
      <summary>Proof of this game</summary>
      <div class="stack">
        <p class="muted">Signed by this club, it lets anybody check these moves and this result.</p>
        <div class="row">
          <button onClick={() => run('Preparing the proof…', download)}>Download the proof</button>
        </div>
        <Failure error={error} />
        {key.value && (
          <CopyField
            label={`Check it${isClosed ? ' once downloaded' : ''}, from Fourfold’s folder`}
            // Fourfold is on no registry, so npx must not fetch whatever has its name there.
            text={`npx --no-install fourfold check-proof ${source} --key '${key.value.trim()}'`}
          />
        )}
      </div>
    </details>
  );
}
