import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Account, ConnectionError, type Player, type PlayerStats } from '#client';
import { useAction } from '../state/use-action.js';
import { remember, useRead } from '../state/use-read.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Card } from '../ui/page.js';
import { PlayerSearch } from '../ui/player-search.js';
import { Failure, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { counted, Name } from '../ui/words.js';
import { admin, mayActAs } from './admin.js';
import { NoteField } from './notes.js';
import { PlayerById } from './player-by-id.js';

type Named = Pick<Player, 'id' | 'name' | 'bot'>;

export function MergeCard({ player }: { player: Named }): VNode {
  const [into, setInto] = useState<Named>();
  return (
    <Card title="Merge into another account">
      {into ? (
        <Preview player={player} into={into} onCancel={() => setInto(undefined)} />
      ) : (
        <>
          <p class="muted">
            If <Name player={player} /> has a second account, find the one that is to stay open.
          </p>
          <PlayerSearch label="Account to keep" button="Preview" onPlayer={setInto} />
        </>
      )}
    </Card>
  );
}

function obstacleTo(player: Named, into: Named): string | undefined {
  if (player.id === into.id) return 'That is this account. Choose the person’s other one.';
  return player.bot === into.bot ? undefined : 'A bot and a person cannot be merged.';
}

function Preview({ player, into, onCancel }: { player: Named; into: Named; onCancel: () => void }): VNode {
  const obstacle = obstacleTo(player, into);
  const read = useRead(
    ['admin', 'merge-preview', player.id, into.id],
    (client) =>
      Promise.all([
        client.playerStats(player.id),
        client.playerStats(into.id),
        client.headToHead(player.id, into.id),
      ]),
    { enabled: !obstacle },
  );
  const [note, setNote] = useState<string>();
  const { run, error } = useAction();

  async function merge(): Promise<string> {
    await settled(admin().merge(player.id, into.id, { note }), player.id, into.id);
    return `${player.name} is merged into ${into.name}.`;
  }

  const columns: Column<PlayerStats>[] = [
    { heading: 'Account', cell: (stats) => <Name player={stats.player} />, class: 'name' },
    { heading: 'Then', cell: (stats) => (stats.player.id === into.id ? 'Kept' : 'Closed') },
    { heading: 'Games', cell: ({ played }) => played },
    { heading: 'Rating', cell: ({ played, rating }) => (played > 0 ? Math.round(rating) : '–') },
  ];
  const cancel = <button onClick={onCancel}>Choose another</button>;

  if (obstacle)
    return (
      <>
        <p class="note">{obstacle}</p>
        <div class="row">{cancel}</div>
      </>
    );
  return (
    <>
      <Loaded read={read}>
        {([closed, kept, between]) =>
          // The merge has been made, and this card is about to go.
          closed.player.id !== kept.player.id && (
            <>
              <Table
                label="The two accounts"
                columns={columns}
                rows={[closed, kept]}
                keyOf={(stats) => stats.player.id}
              />
              <p class="note" role="status">
                <Name player={into} /> would have{' '}
                {counted(closed.played + kept.played - 2 * between.played, 'rated game')}, and a rating worked
                out afresh from them.{' '}
                {between.played > 0
                  ? `${counted(between.played, 'game')} between the two would count no more.`
                  : 'The two have no rated game against each other.'}
              </p>
            </>
          )
        }
      </Loaded>
      <Failure error={error} />
      <div class="row">
        {read.value && (
          <ConfirmButton
            label="Merge"
            question={`Merge ${player.name} into ${into.name}?`}
            onConfirm={() => run(`Merging ${player.name}…`, merge)}
          >
            <p>
              <Name player={player} /> can then no longer sign in or play, and leaves any tournament that is
              yet to start. You can undo the merge. Until then, erasing either account erases both.
            </p>
            <NoteField value={note} onValue={setNote} />
          </ConfirmButton>
        )}
        {cancel}
      </div>
    </>
  );
}

export function MergedCard({ player, into }: { player: Named; into: string }): VNode {
  const { run, error } = useAction();
  async function unmerge(): Promise<string> {
    await settled(admin().unmerge(player.id), player.id, undefined);
    return `${player.name} is an account of its own again.`;
  }

  return (
    <Card title="Merged">
      <p>
        This account is closed. Its results count for <PlayerById id={into} />.
      </p>
      {mayActAs('admin') && (
        <div class="row">
          <ConfirmButton
            label="Undo the merge"
            question={`Open ${player.name} again?`}
            onConfirm={() => run(`Undoing the merge of ${player.name}…`, unmerge)}
          >
            <p>It gets back its results, and its tokens and card work again.</p>
          </ConfirmButton>
        </div>
      )}
      <Failure error={error} />
    </Card>
  );
}

/** Only the reply may have been lost, so the account is asked whether it is as the command was to leave it. */
async function settled(command: Promise<Account>, id: string, mergedInto: string | undefined): Promise<void> {
  const account = await command.catch(async (failure: unknown) => {
    if (!(failure instanceof ConnectionError)) throw failure;
    const found = await admin()
      .player(id)
      .catch(() => undefined);
    if (!found || found.mergedInto !== mergedInto) throw failure;
    return found;
  });
  remember(['admin', 'player', id], account);
}
