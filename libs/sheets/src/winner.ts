import { RECORDED_WINNERS, type RecordedWinner } from '#contract';
import { UnclearCell } from './faults.js';
import { nameIn } from './names.js';

const SPELLINGS: Record<RecordedWinner, RegExp> = {
  first: /^(first( player)?|pierwszy|1 ?[-–:] ?0)$/,
  second: /^(second( player)?|drugi|0 ?[-–:] ?1)$/,
  draw: /^(draw|drawn|tie|remis|(½|1\/2|0[.,]5) ?[-–:] ?\2)$/,
};

/** A word, a score or one of the two names. */
export function readWinner(cell: string, first: string, second: string): RecordedWinner {
  const text = nameIn(cell).toLowerCase();
  const names = { first: first.toLowerCase(), second: second.toLowerCase(), draw: undefined };
  const [winner, other] = RECORDED_WINNERS.filter((one) => names[one] === text || SPELLINGS[one].test(text));
  if (!winner) throw new UnclearCell('Write first, second, draw, a score like 1-0, or one of the two names.');
  if (other) throw new UnclearCell(`That could mean ${winner} or ${other}. Write 1-0, 0-1 or 1/2-1/2.`);
  return winner;
}
