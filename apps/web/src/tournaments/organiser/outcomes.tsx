import type { VNode } from 'preact';
import { scoreText } from '../wording.js';

interface Outcome {
  readonly label: string;
  readonly score?: readonly number[];
  readonly onChoose: () => void;
}

export function Outcomes({ outcomes }: { outcomes: readonly Outcome[] }): VNode {
  return (
    <div class="outcomes">
      {outcomes.map(({ label, score, onChoose }, index) => (
        // The second of a double click, on the row or on the game before, may land here.
        <button key={index} onClick={({ detail }) => detail < 2 && onChoose()}>
          <bdi>{label}</bdi> {score && <span class="muted">{scoreText(score)}</span>}
        </button>
      ))}
    </div>
  );
}
