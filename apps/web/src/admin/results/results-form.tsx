import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { type DateOrder, type Entry, type GamesSheet, readGames, UnreadableFile } from '#sheets';
import { useAction } from '../../state/use-action.js';
import { Select } from '../../ui/fields.js';
import { useSettled } from '../../ui/player-search.js';
import { Failure } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { admin } from '../admin.js';
import { orFault } from '../enrol/or-fault.js';
import { SheetFile } from '../enrol/sheet-file.js';
import { recordResults } from './check-results.js';
import { pasted } from './pasted.js';
import { ResultsPreview } from './results-preview.js';

/** Each is a row of the preview, which is checked again whenever the club may have changed. */
const MOST_GAMES = 2000;

const ORDER_ADVICE = 'Choose the order of dates above';

export function ResultsForm(): VNode {
  const { text = '', dateOrder, isUnanswered } = pasted.value ?? {};
  const settled = useSettled(text);
  const sheet = useMemo(() => orFault(settled, () => sheetIn(settled, dateOrder)), [settled, dateOrder]);
  const { run, error, isBusy } = useAction({ occasion: text });
  const asksOrder =
    !(sheet instanceof Error) && sheet.faults.some(({ message }) => message.includes(ORDER_ADVICE));

  function send(entries: readonly Entry[]): void {
    run(`Recording ${counted(entries.length, 'game')}…`, async () => {
      const sent = (pasted.value = { text, dateOrder, isUnanswered: true });
      await recordResults(admin(), entries);
      // The tab may have been locked meanwhile.
      if (pasted.value === sent) pasted.value = { text: '' };
      return `Recorded ${counted(entries.length, 'game')}.`;
    });
  }

  return (
    <>
      <SheetFile onText={(opened) => pasted.value && (pasted.value = { text: opened })} />
      <label class="field">
        <span>Or paste cells under the headings first, second, winner and date</span>
        <textarea
          rows={5}
          wrap="off"
          spellcheck={false}
          readOnly={isBusy}
          value={text}
          onInput={({ currentTarget: { value } }) =>
            (pasted.value = { text: value, dateOrder: value ? dateOrder : undefined })
          }
        />
      </label>
      {(asksOrder || dateOrder) && (
        <Select<DateOrder | ''>
          label="Order of dates"
          value={dateOrder ?? ''}
          onValue={(order) => (pasted.value = { text, dateOrder: order || undefined })}
          options={[
            ['', 'Not chosen'],
            ['day-first', 'Day first: 03/04 is 3 April'],
            ['month-first', 'Month first: 03/04 is March 4'],
          ]}
        />
      )}
      {isUnanswered && !isBusy && (
        <p class="note" role="status">
          This sheet was sent, but not confirmed. The preview shows what is recorded. Sending the rest records
          nothing twice.
        </p>
      )}
      {text.trim() &&
        settled.trim() &&
        (sheet instanceof Error ? (
          <Failure error={sheet} />
        ) : (
          <ResultsPreview
            sheet={sheet}
            source={[settled, dateOrder]}
            wasSent={isUnanswered === true}
            isBehind={isBusy || settled !== text}
            onRecord={send}
          />
        ))}
      <Failure error={error} />
    </>
  );
}

function sheetIn(text: string, dateOrder: DateOrder | undefined): GamesSheet {
  const sheet = readGames(text, {
    fromZero: false,
    fromZeroAdvice: 'use the command fourfold record --from-zero',
    dateOrder,
    dateOrderAdvice: ORDER_ADVICE,
  });
  if (sheet.games.length + sheet.faults.length > MOST_GAMES)
    throw new UnreadableFile(
      'too-large',
      `A sheet here has at most ${counted(MOST_GAMES, 'game')}. Split it, or use the command fourfold record.`,
    );
  return sheet;
}
