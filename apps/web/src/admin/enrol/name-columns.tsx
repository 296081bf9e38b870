import type { VNode } from 'preact';
import { Checkbox } from '../../ui/fields.js';

interface Props {
  readonly headings: readonly string[];
  /** In the order in which they were ticked. */
  readonly chosen: readonly string[];
  readonly onChosen: (chosen: readonly string[]) => void;
}

export function NameColumns({ headings, chosen, onChosen }: Props): VNode {
  return (
    <fieldset class="field">
      <legend>To choose the columns that make the name, tick them in its order</legend>
      <div class="row">
        {[...new Set(headings)].map((heading) => (
          <Checkbox
            key={heading}
            label={chosen.includes(heading) ? `${heading} (${chosen.indexOf(heading) + 1})` : heading}
            value={chosen.includes(heading)}
            onValue={(isTicked) =>
              onChosen(isTicked ? [...chosen, heading] : chosen.filter((one) => one !== heading))
            }
          />
        ))}
      </div>
    </fieldset>
  );
}
