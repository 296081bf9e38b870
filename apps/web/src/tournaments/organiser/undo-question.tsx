import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Pairing } from '#client';
import { Name } from '../../ui/words.js';
import { resultText } from '../wording.js';

interface Props {
  readonly undone: readonly Pairing[];
  readonly onUndo: () => void;
  readonly onKeep: () => void;
}

/** Before a knockout's correction undoes played results. */
export function UndoQuestion({ undone, onUndo, onKeep }: Props): VNode {
  const keep = useRef<HTMLButtonElement>(null);
  useEffect(() => keep.current?.focus(), []);

  return (
    <>
      <div class="stack" role="alert">
        <p>This changes who goes on. These results would be undone, and their boards paired again:</p>
        <ul>
          {undone.map((pairing) => (
            <li key={pairing.id}>
              Round {pairing.round}: <Name player={pairing.first} /> against <Name player={pairing.second} />,{' '}
              {resultText(pairing)}
            </li>
          ))}
        </ul>
      </div>
      <div class="row even">
        <button ref={keep} onClick={onKeep}>
          Keep them
        </button>
        {/* The second of a double click on a result may land here. */}
        <button class="danger" onClick={({ detail }) => detail < 2 && onUndo()}>
          Undo them
        </button>
      </div>
    </>
  );
}
