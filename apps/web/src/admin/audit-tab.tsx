import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { AuditEntry, Cell, Game, VoidReason } from '#client';
import { spanText } from '#contract';
import { Accuracies, canAnalyse } from '../game/analysis.js';
import { Board } from '../game/board.js';
import { noteGame, useGame } from '../game/use-game.js';
import { refreshSoon } from '../state/cache.js';
import { useAction } from '../state/use-action.js';
import { useRead } from '../state/use-read.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Card } from '../ui/page.js';
import { Pager, Steps, usePages } from '../ui/pager.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { FORMER_PLAYER, termsText, When } from '../ui/words.js';
import { admin } from './admin.js';
import { ReasonSelect } from './reason-select.js';

/** Nobody is thinking once a game has ended. */
const AFTER_THE_END = ['GameVoided', 'GameUnvoided', 'RematchOffered'];

export function AuditTab({ id }: { id: string }): VNode {
  const pages = usePages(id);
  const [chosen, setChosen] = useState<number>();
  // Read apart, since a damaged game has an audit and no state.
  const game = useGame(id).value?.game;
  const audit = useRead(['admin', 'audit', id, pages.cursor], (client) =>
    admin(client).audit(id, { limit: 100, cursor: pages.cursor }),
  );
  useEffect(() => refreshSoon('admin', 'audit', id), [game?.version]);

  // On a phone the board is above the list.
  const board = useRef<HTMLDivElement>(null);
  function show(version: number): void {
    setChosen(version);
    board.current?.scrollIntoView({ block: 'nearest' });
  }

  const columns: Column<AuditEntry>[] = [
    {
      heading: 'Event',
      cell: ({ version }) => (
        <button class="quiet" aria-label={`Show event ${version}`} onClick={() => show(version)}>
          {version}
        </button>
      ),
    },
    { heading: 'What happened', cell: ({ message }) => message, class: 'name' },
    {
      heading: 'Took',
      cell: ({ type, thinkingMs }) =>
        thinkingMs === null || AFTER_THE_END.includes(type) ? '' : spanText(thinkingMs),
      class: 'number',
    },
  ];

  return (
    <Loaded read={audit}>
      {({ items, next }) => {
        const shown = items.find(({ version }) => version === chosen) ?? items.at(-1);
        const version = shown?.version ?? 0;
        function step(to: number): void {
          setChosen(to);
          if (items.some((entry) => entry.version === to)) return;
          if (to < version) pages.back?.();
          else if (next) pages.forward(next);
        }
        return (
          <div class="split lopsided audit">
            <div class="stack beside">
              <div ref={board}>
                <Card title={`After event ${version}`} actions={<a href={`#/games/${id}`}>Public page</a>}>
                  {shown && (
                    <Entry entry={shown}>
                      <Steps
                        previous={version > 1 ? () => step(version - 1) : undefined}
                        next={shown !== items.at(-1) || next ? () => step(version + 1) : undefined}
                        labels={['Previous event', 'Next event']}
                      />
                    </Entry>
                  )}
                </Card>
              </div>
              {game && <Verdict game={game} />}
              {game && canAnalyse(game) && (
                <Card title="Accuracy">
                  <Accuracies key={game.id} game={game} />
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
  entry: { board, type, data, at, actor, actorName, requestId, position, message },
  children,
}: {
  entry: AuditEntry;
  /** Right under the board, so that they stay in place. */
  children: ComponentChildren;
}): VNode {
  const last = type === 'DiscDropped' ? (data as unknown as Cell) : undefined;
  return (
    <>
      {board ? (
        <Board grid={board} last={last} line={data.line as Cell[] | undefined} />
      ) : (
        <Empty title="This history cannot be replayed">Run verify, under Health.</Empty>
      )}
      {children}
      <p aria-live="polite">{message}</p>
      <dl class="facts">
        <dt>When</dt>
        <dd>
          <When at={at} isExact />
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

function Verdict({ game }: { game: Game }): VNode {
  const [reason, setReason] = useState<VoidReason>('cheating');
  const { run, error } = useAction({ occasion: game.version });

  async function restore(): Promise<string> {
    noteGame(await admin().unvoidGame(game.id));
    return 'The result counts again.';
  }
  async function takeOut(): Promise<string> {
    noteGame(await admin().voidGame(game.id, reason));
    return 'The game is voided.';
  }

  return (
    <Card title="Result" actions={game.voided && <span class="badge bad">Voided</span>}>
      <p role="status">{game.message}</p>
      <small class="muted">{termsText(game)}</small>
      <Failure error={error} />
      {game.voided && (
        <button onClick={() => run('Restoring the result…', restore)}>Restore the result</button>
      )}
      {game.result && !game.voided && (
        <ConfirmButton
          label="Void the game"
          question="Take this game out of the ranking?"
          onConfirm={() => run('Voiding the game…', takeOut)}
        >
          <ReasonSelect value={reason} onValue={setReason} />
        </ConfirmButton>
      )}
    </Card>
  );
}
