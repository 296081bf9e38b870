import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AuditEntry, Cell, Game, VoidReason } from '#client';
import { VOID_REASONS } from '#contract';
import { Accuracies, canAnalyse } from '../game/analysis.js';
import { Board } from '../game/board.js';
import { useAction } from '../state/use-action.js';
import { useLoad } from '../state/use-load.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Select } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { FORMER_PLAYER, termsText, When } from '../ui/words.js';
import { admin } from './admin.js';

const REASONS = VOID_REASONS.map(
  (reason) => [reason, reason.charAt(0).toUpperCase() + reason.slice(1)] as const,
);

export function AuditTab({ id }: { id: string }): VNode {
  const pages = usePages(id);
  const [chosen, setChosen] = useState<number>();
  // Read apart, since a damaged game has an audit and no state.
  const game = useLoad((client) => client.game(id), [id]);
  const audit = useLoad(
    (client) => admin(client).audit(id, { limit: 100, cursor: pages.cursor }),
    [id, pages.cursor],
  );

  const columns: Column<AuditEntry>[] = [
    {
      heading: 'Event',
      cell: ({ version }) => (
        <button class="quiet" aria-label={`Show event ${version}`} onClick={() => setChosen(version)}>
          {version}
        </button>
      ),
    },
    { heading: 'What happened', cell: ({ message }) => message, class: 'name' },
    {
      heading: 'Took',
      cell: ({ thinkingMs }) => (thinkingMs === null ? '' : `${(thinkingMs / 1000).toFixed(1)} s`),
      class: 'number',
    },
  ];

  return (
    <Loaded load={audit}>
      {({ items, next }) => {
        const shown = items.find(({ version }) => version === chosen) ?? items.at(-1);
        return (
          <div class="split lopsided audit">
            <div class="stack beside">
              <Card
                title={`After event ${shown?.version ?? 0}`}
                actions={<a href={`#/games/${id}`}>Public page</a>}
              >
                {shown && <Entry entry={shown} />}
              </Card>
              {game.value && (
                <Verdict game={game.value} onChange={() => [game, audit].forEach(({ reload }) => reload())} />
              )}
              {game.value && canAnalyse(game.value) && (
                <Card title="Accuracy">
                  <Accuracies key={game.value.id} game={game.value} />
                </Card>
              )}
            </div>
            <Card title="Audit">
              <Table
                label="Audit"
                columns={columns}
                rows={items}
                keyOf={({ version }) => version}
                isCurrent={(entry) => entry === shown}
              />
              <Pager pages={pages} next={next} />
            </Card>
          </div>
        );
      }}
    </Loaded>
  );
}

function Entry({
  entry: { board, type, data, at, actor, actorName, requestId, position },
}: {
  entry: AuditEntry;
}): VNode {
  const last = type === 'DiscDropped' ? (data as unknown as Cell) : undefined;
  return (
    <>
      {board ? (
        <Board grid={board} last={last} line={data.line as Cell[] | undefined} />
      ) : (
        <Empty title="This history cannot be replayed">Run verify, under Health.</Empty>
      )}
      <dl class="facts">
        <dt>When</dt>
        <dd>
          <When at={at} />
        </dd>
        <dt>By</dt>
        <dd>
          <bdi>{actorName ?? (actor?.includes('-') ? FORMER_PLAYER : actor)}</bdi>
        </dd>
        <dt>Position</dt>
        <dd>{position}</dd>
        <dt>Request</dt>
        <dd>
          <code>{requestId}</code>
        </dd>
      </dl>
    </>
  );
}

function Verdict({ game, onChange }: { game: Game; onChange: () => void }): VNode {
  const [reason, setReason] = useState<VoidReason>('cheating');
  const { run, error } = useAction();

  return (
    <Card title="Result" actions={game.voided && <span class="badge bad">Voided</span>}>
      <p role="status">{game.message}</p>
      <small class="muted">{termsText(game)}</small>
      <Failure error={error} />
      {game.voided && (
        <button onClick={() => run(() => admin().unvoidGame(game.id).then(onChange))}>
          Restore the result
        </button>
      )}
      {game.result && !game.voided && (
        <ConfirmButton
          label="Void the game"
          question="Take this game out of the ranking?"
          onConfirm={() => run(() => admin().voidGame(game.id, reason).then(onChange))}
        >
          <Select
            label="Reason, which players can read"
            value={reason}
            onValue={setReason}
            options={REASONS}
          />
        </ConfirmButton>
      )}
    </Card>
  );
}
