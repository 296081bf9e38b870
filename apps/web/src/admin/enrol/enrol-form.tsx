import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { carryOut, type RosterPlan } from '#sheets';
import { useAction } from '../../state/use-action.js';
import { Card } from '../../ui/page.js';
import { useSettled } from '../../ui/player-search.js';
import { Failure } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { admin } from '../admin.js';
import { enrol, enrolAgain, unansweredBatch } from './enrolment.js';
import { type ColumnChoice, RosterPreview } from './roster-preview.js';
import { SheetFile } from './sheet-file.js';

export function EnrolForm(): VNode {
  const [text, setText] = useState('');
  const settled = useSettled(text);
  const { run, error, isBusy } = useAction({ occasion: text });
  const batch = unansweredBatch.value;
  const [choice, setChoice] = useState<ColumnChoice>();
  // For this text only: in another roster, one of their names could be a namesake's.
  const [attempt, setAttempt] = useState<{ text: string; enrolled: readonly string[] }>();

  async function enrolNewcomers(enrolling: Promise<readonly { id: string }[]>): Promise<string[]> {
    const enrolled = (await enrolling).map(({ id }) => id);
    setAttempt({ text, enrolled });
    return enrolled;
  }

  async function apply(plan: RosterPlan): Promise<string> {
    const names = plan.newcomers.map(({ name }) => name);
    const references = plan.newcomers.map(({ reference }) => reference ?? null);
    const ids = names.length > 0 ? await enrolNewcomers(enrol(names, references)) : [];
    if (ids.length !== names.length)
      throw new Error('A player has been erased meanwhile. Look at the preview again.');
    await carryOut(plan, ids, admin());
    setText('');
    setAttempt(undefined);
    return `The roster is applied.${ids.length > 0 ? ` Hand over ${counted(ids.length, 'new sign-in card')}.` : ''}`;
  }

  function sendAgain(unanswered: NonNullable<typeof batch>): void {
    if (!unanswered.references) send(unanswered.names.length, () => enrolAgain(unanswered));
    else
      run('Enrolling the newcomers…', async () => {
        const { length } = await enrolNewcomers(enrolAgain(unanswered));
        return `Enrolled ${counted(length, 'player')}. Apply the roster again, for whatever is left.`;
      });
  }

  function send(count: number, work: () => Promise<readonly unknown[]>): void {
    run(`Enrolling ${counted(count, 'player')}…`, async () => {
      const enrolled = (await work()).length;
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
            <button class="primary" onClick={() => sendAgain(batch)}>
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
          choice={choice}
          onChoice={setChoice}
          justEnrolled={attempt?.text === text ? attempt.enrolled : []}
          onApply={(plan) => run('Applying the roster…', () => apply(plan))}
          onEnrol={(names) => send(names.length, () => enrol(names))}
        />
      )}
      <Failure error={error} />
    </Card>
  );
}
