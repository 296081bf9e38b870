import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../../state/use-action.js';
import { Card } from '../../ui/page.js';
import { useSettled } from '../../ui/player-search.js';
import { Failure } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { enrol, enrolAgain, unansweredBatch } from './enrolment.js';
import { RosterPreview } from './roster-preview.js';
import { SheetFile } from './sheet-file.js';

export function EnrolForm(): VNode {
  const [text, setText] = useState('');
  const settled = useSettled(text);
  const { run, error, isBusy } = useAction({ occasion: text });
  const batch = unansweredBatch.value;

  function send(count: number, work: () => Promise<number>): void {
    run(`Enrolling ${counted(count, 'player')}…`, async () => {
      const enrolled = await work();
      setText('');
      return `Enrolled ${counted(enrolled, 'player')}. Hand over their sign-in cards.`;
    });
  }

  if (batch)
    return (
      <Card title="Enrol a list of players">
        <p class="note" role="status">
          {isBusy
            ? `Waiting for the server’s answer about ${counted(batch.names.length, 'player')}.`
            : `${counted(batch.names.length, 'player')} may have been enrolled. Send the list again to get the cards: that enrols nobody twice.`}
        </p>
        <Failure error={error} />
        {!isBusy && (
          <div class="row">
            <button class="primary" onClick={() => send(batch.names.length, () => enrolAgain(batch))}>
              Send it again
            </button>
          </div>
        )}
      </Card>
    );

  return (
    <Card title="Enrol a list of players" actions={<a href="#/admin/players">All players</a>}>
      <SheetFile onText={setText} />
      <label class="field">
        <span>Or paste cells from a spreadsheet, or type a name on each line</span>
        <textarea
          rows={5}
          wrap="off"
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      {text.trim() && settled.trim() && (
        <RosterPreview
          text={settled}
          isBehind={settled !== text}
          onEnrol={(names) => send(names.length, () => enrol(names))}
        />
      )}
      <Failure error={error} />
    </Card>
  );
}
