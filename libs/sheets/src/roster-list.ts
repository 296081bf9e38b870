import { type Fault, quoted } from './faults.js';
import { nameIn, numberedAlone, NUMBERING, type RosterName } from './names.js';
import { isOrdinal, type Row } from './rows.js';
import { isRemark } from './table.js';

const HEADING_WORDS = /(?<!\p{L})((sur|fore|nick)?names?|imi[eę]|imiona|nazwisk[oa])(?!\p{L})/iu;

const TITLE_WORDS =
  /:$|(^|\s)(class|club|roster|list|league|tournament|players|pupils|students|members|report|klasa|klub|lista|liga|turniej|uczniowie)(\s|$)/i;

const ADD_HEADER = 'Put a header above the names, like "name" or "first name,surname".';

/** With no header, only a list that has one column of names can be read. */
export function namesInList(rows: readonly Row[]): (RosterName | Fault)[] {
  const filled = rows.map(({ line, cells }) => ({ line, cells: cells.filter(Boolean) }));
  const isNumbered = filled.every(({ cells }) => isOrdinal(cells[0] ?? ''));
  const list =
    isNumbered && filled.some(({ cells }) => cells.length > 1)
      ? filled
          .map(({ line, cells }) => ({ line, cells: cells.slice(1) }))
          .filter(({ cells }) => cells.length > 0)
      : filled;
  const hasBullets = list.slice(1).every(({ cells }) => NUMBERING.test(cells[0] ?? ''));
  const column = rows.at(-1)?.cells.findIndex(Boolean);

  return list.map((row, index) => {
    const { line, cells } = row;
    const [cell = ''] = cells;
    const shown = quoted(cells.join(', '));
    if (cells.length > 1)
      return { line, message: `${shown} could be one name, or a name and something else. ${ADD_HEADER}` };
    const isAside = !isNumbered && rows[index]?.cells.findIndex(Boolean) !== column;
    if (isRemark(row) || isAside || (index === 0 && beginsWithTitle(list)))
      return { line, message: `${shown} could be a name, or a title or a remark. ${ADD_HEADER}` };
    if (HEADING_WORDS.test(cell))
      return { line, message: `${shown} could be a name, or a heading. ${ADD_HEADER}` };
    if (!hasBullets && NUMBERING.test(cell)) return { line, message: numberedAlone(cell) };
    return { line, name: nameIn(hasBullets ? cell.replace(NUMBERING, '') : cell) };
  });
}

/** It reads like a title, or stands apart from the rest, or alone has a number. */
function beginsWithTitle([first, ...rest]: readonly Row[]): boolean {
  if (!first || !rest[0]) return false;
  const hasNumber = ({ cells }: Row): boolean => /(^|\s)\d/.test(cells[0] ?? '');
  const isDoubleSpaced =
    rest.length > 1 && rest.every(({ line }, index) => line !== (rest[index - 1]?.line ?? 0) + 1);
  return (
    TITLE_WORDS.test(first.cells[0] ?? '') ||
    (rest[0].line > first.line + 1 && !isDoubleSpaced) ||
    (hasNumber(first)
      ? !rest.some(hasNumber)
      : rest.length > 1 && rest.every(({ cells }) => NUMBERING.test(cells[0] ?? '')))
  );
}
