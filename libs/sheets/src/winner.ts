import { RECORDED_WINNERS, type RecordedWinner } from '#contract';
import { UnclearCell } from './faults.js';
import { nameIn } from './names.js';

const SPELLINGS: Record<RecordedWinner, RegExp> = {
  first: /^(first( player)?|pierwszy|1 ?[-–:] ?0)$/,
  second: /^(second( player)?|drugi|0 ?[-–:] ?1)$/,
  draw: /^(draw|drawn|tie|remis|(½|1\/2|0[.,]5) ?[-–:] ?\2)$/,
};

/** What a spreadsheet makes of `1:0` and `0:1`, and of `1-0` and `1/2`, with a format or as its bare number. */
const LIKE_A_TIME = /^(\d\d?:\d\d(:\d\d)?( ?[ap]m)?|0[.,]0\d{2,})$/;
const LIKE_A_DATE =
  /^(\d{1,4}([-./])\d\d?\2\d{1,4}( .*)?|\d\d?[-./ ]\p{L}{3,4}\.?|\p{L}{3,4}[-./ ]+\d\d|\d{5})$/u;

/** A word, a score or one of the two names. */
export function readWinner(cell: string, first: string, second: string): RecordedWinner {
  const text = nameIn(cell).toLowerCase();
  const names = { first: first.toLowerCase(), second: second.toLowerCase(), draw: undefined };
  const [winner, other] = RECORDED_WINNERS.filter((one) => names[one] === text || SPELLINGS[one].test(text));
  if (!winner) throw new UnclearCell(adviceOn(text));
  if (other) throw new UnclearCell(`That could mean ${winner} or ${other}. Write 1-0, 0-1 or 1/2-1/2.`);
  return winner;
}

function adviceOn(text: string): string {
  const taken = LIKE_A_TIME.test(text) ? 'time' : LIKE_A_DATE.test(text) ? 'date' : undefined;
  return taken
    ? `A spreadsheet has taken the result for a ${taken}, as it does with 1-0 or 1:0. Write first, second, draw or the winner's name.`
    : 'Write first, second, draw, a score like 1-0, or one of the two names.';
}
