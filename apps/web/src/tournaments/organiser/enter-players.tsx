import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isProblem, type Player, type Tournament } from '#client';
import { admin } from '../../admin/admin.js';
import { useAction } from '../../state/use-action.js';
import { Form } from '../../ui/fields.js';
import { PlayerSearch } from '../../ui/player-search.js';
import { Failure } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { nameOf } from '../wording.js';

/** The service names an unknown player by their place in the list, which is hard to count to. */
function withName(failure: unknown, names: readonly string[]): unknown {
  if (!isProblem(failure, 'player-not-found')) return failure;
  const name = names[Number(/\d+/.exec(failure.message)) - 1];
  return name
    ? new Error(`No player is called “${name}”, so nobody was entered. Check the spelling.`)
    : failure;
}

export function EnterPlayers({ tournament: { id } }: { tournament: Tournament }): VNode {
  const [pasted, setPasted] = useState('');
  const { run, error } = useAction();

  async function enterOne(player: Player): Promise<string> {
    await admin().enter(id, [player.id]);
    return `${nameOf(player)} is entered.`;
  }

  async function enterAll(): Promise<string> {
    const names = pasted.split('\n').flatMap((line) => line.trim() || []);
    if (names.length === 0) throw new Error('There is no name in the list.');
    const { entries } = await admin()
      .enter(id, names)
      .catch((failure: unknown) => {
        throw withName(failure, names);
      });
    setPasted((now) => (now === pasted ? '' : now));
    return `The list is entered. The tournament has ${counted(entries, 'player')}.`;
  }

  return (
    <>
      <PlayerSearch
        label="Enter a player"
        button="Add"
        onPlayer={(player) => run(`Entering ${nameOf(player)}…`, () => enterOne(player))}
      />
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
