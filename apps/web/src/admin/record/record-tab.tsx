import type { VNode } from 'preact';
import { Card } from '../../ui/page.js';
import { Failure } from '../../ui/states.js';
import { ResultsSheet } from '../results/results-sheet.js';
import { draft } from './draft.js';
import { MoveEntry } from './move-entry.js';
import { playOut } from './play-out.js';
import { RecordFields } from './record-fields.js';
import { SaveButton } from './save-button.js';

export function RecordTab(): VNode {
  const { correction } = draft.value;
  const played = playOut(draft.value);

  return (
    <>
      <div class="split record">
        <Card
          title={correction ? 'Correct a recorded game' : 'Record a game played elsewhere'}
          actions={correction && <a href={`#/admin/games/${correction.gameId}`}>Open the game</a>}
        >
          <RecordFields byMoves={played instanceof Error ? undefined : played.winner} />
          <SaveButton />
        </Card>
        <Card title="Moves, if you have them">
          {played instanceof Error ? <Failure error={played} /> : <MoveEntry played={played} />}
        </Card>
      </div>
      {!correction && <ResultsSheet />}
    </>
  );
}
