import { isReference, REFERENCE_RULE, tidyReference } from '#contract';
import { type Fault, notATable, quoted } from './faults.js';
import { headingKey } from './headings.js';
import { labelsOf } from './name-parts.js';
import { nameIn, type RosterName } from './names.js';
import type { Row } from './rows.js';

/** The headings of what a roster says beside the names. */
export interface DetailColumns {
  readonly groupColumn?: string;
  readonly referenceColumn?: string;
}

interface Places {
  readonly group?: number;
  readonly reference?: number;
}

/** As the service has it. */
const GROUP_NAME = /^(?=.*[\p{L}\p{N}\p{P}\p{S}])[^\p{Cc}\p{Cs}\p{Bidi_Control}]{1,80}$/u;

/** `1.2E+11`, `1,2E+11` or `1E+11`, but not `1E1`, which could be a class. */
const EXPONENT = /^\d([.,]\d+E[+-]?|E[+-])\d+$/i;

const SHEET_ERROR = /^#(N\/A|N\/D!?|[\p{Lu}/0]+[!?]|#+)$|\uFFFD/u;

export function detailPlaces(header: Row, { groupColumn, referenceColumn }: DetailColumns): Places {
  const labels = labelsOf(header);
  function placeOf(heading: string | undefined): number | undefined {
    if (heading === undefined) return undefined;
    const isExact = labels.includes(heading);
    const [index, other] = labels.flatMap((label, at) =>
      (isExact ? label === heading : headingKey(label) === headingKey(heading)) ? at : [],
    );
    if (index === undefined)
      throw notATable(
        header.line,
        `No column is headed ${quoted(heading)}. There are: ${labels.map(quoted).join(', ')}.`,
      );
    if (other !== undefined)
      throw notATable(header.line, `Two columns are headed ${quoted(heading)}. Rename one.`);
    return index;
  }
  return { group: placeOf(groupColumn), reference: placeOf(referenceColumn) };
}

export function withDetails(entry: RosterName, cells: readonly string[], places: Places): RosterName | Fault {
  const cellAt = (place = -1): string => textIn(cells[place] ?? '');
  const [group, reference] = [cellAt(places.group), tidyReference(cellAt(places.reference))];
  const message = damageTo(group) ?? damageTo(reference) ?? misfit(group, reference);
  return message
    ? { line: entry.line, message }
    : { ...entry, ...(group && { group }), ...(reference && { reference }) };
}

/** Without what people write to keep digits as text, `'007` or `="007"`, and what a spreadsheet adds to a number, as in `123.0`. */
function textIn(cell: string): string {
  return nameIn(cell)
    .replace(/^'(?=\d)/, '')
    .replace(/^="(.*)"$/, '$1')
    .replace(/^(\d+)[.,]0{1,2}$/, '$1');
}

function damageTo(text: string): string | undefined {
  if (EXPONENT.test(text))
    return `${quoted(text)} is a number that a spreadsheet has rounded. Make the column text, and fill it in again.`;
  return SHEET_ERROR.test(text)
    ? `${quoted(text)} is not what was typed in that cell. Type it again.`
    : undefined;
}

function misfit(group: string, reference: string): string | undefined {
  if (group && !GROUP_NAME.test(group))
    return `${quoted(group)} cannot be a group’s name, which is 1 to 80 printable characters.`;
  if (reference && !isReference(reference))
    return `${quoted(reference)} cannot be a reference, which is ${REFERENCE_RULE}.`;
  return undefined;
}
