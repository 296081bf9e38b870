import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isProblem, type Player, type Tournament } from '#client';
import { nameText } from '#contract';
import { admin } from '../../admin/admin.js';
import { useAction } from '../../state/use-action.js';
import { Form } from '../../ui/fields.js';
import { PlayerSearch } from '../../ui/player-search.js';
import { Failure } from '../../ui/states.js';
import { counted, listed } from '../../ui/words.js';
import { EnterGroup } from './enter-group.js';

/** The service names unknown players by their places in the list, which are hard to count to. */
function withNames(failure: unknown, names: readonly string[]): unknown {
  if (!isProblem(failure, 'player-not-found')) return failure;
  const unknown = failure.message.match(/\d+/g)?.map((place) => `“${String(names[Number(place) - 1])}”`);
  if (!unknown) return failure;
  return new Error(
    `No player is called ${listed(unknown, 'or')}, so nobody was entered. Check the spelling.`,
  );
}

export function EnterPlayers({ tournament: { id } }: { tournament: Tournament }): VNode {
  const [pasted, setPasted] = useState('');
  const { run, error } = useAction();

  async function enterOne(player: Player): Promise<string> {
    await admin().enter(id, [player.id]);
    return `${nameText(player)} is entered.`;
  }

  async function enterAll(): Promise<string> {
    const names = pasted.split('\n').flatMap((line) => line.trim() || []);
    if (names.length === 0) throw new Error('There is no name in the list.');
    const { entries } = await admin()
      .enter(id, names)
      .catch((failure: unknown) => {
        throw withNames(failure, names);
      });
    setPasted((now) => (now === pasted ? '' : now));
    return `The list is entered. The tournament has ${counted(entries, 'player')}.`;
  }

  return (
    <>
      <PlayerSearch
        label="Enter a player"
        button="Add"
        onPlayer={(player) => run(`Entering ${nameText(player)}…`, () => enterOne(player))}
      />
      <EnterGroup tournamentId={id} />
      <details>
        <summary>Paste a list of names</summary>
        <Form layout="stack" onSubmit={() => run('Entering the list…', enterAll)}>
          <label class="field">
            <span>Names, one to a line</span>
            <textarea
              rows={5}
              required
              value={pasted}
              onInput={(event) => setPasted(event.currentTarget.value)}
            />
          </label>
          <div class="row">
            <button>Enter them all</button>
          </div>
        </Form>
      </details>
      <Failure error={error} />
    </>
  );
}
