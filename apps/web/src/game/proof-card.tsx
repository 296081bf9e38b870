import type { VNode } from 'preact';
import { reader } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { isRefusal, useRead } from '../state/use-read.js';
import { CopyField } from '../ui/copy-field.js';
import { Card } from '../ui/page.js';
import { saveFile } from '../ui/save-file.js';
import { Failure } from '../ui/states.js';

/** Nothing, in a club that has no signing key. */
export function ProofCard({ gameId }: { gameId: string }): VNode | null {
  const key = useRead(['checkpoint-key'], (client) => client.checkpointKey(), { isFinal: true });
  const { run, error } = useAction({ changes: 'nothing' });
  const file = `proof-${gameId}.json`;

  async function download(): Promise<string> {
    const proof = await reader.value.proof(gameId);
    saveFile(file, new Blob([JSON.stringify(proof)], { type: 'application/json' }));
    return `Downloaded ${file}.`;
  }
  if (!key.value && (!key.error || isRefusal(key.error))) return null;
  return (
    <Card title="Proof">
      <p class="muted">Signed by this club, it lets anybody check these moves and this result.</p>
      <div class="row">
        <button onClick={() => run('Preparing the proof…', download)}>Download the proof</button>
      </div>
      <Failure error={error} />
      {key.value && (
        <CopyField label="Check it with" text={`fourfold check-proof ${file} --key "${key.value}"`} />
      )}
    </Card>
  );
}
