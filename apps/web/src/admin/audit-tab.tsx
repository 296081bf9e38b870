import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { AuditEntry, Cell } from '#client';
import { spanText } from '#contract';
import { Accuracies, canAnalyse } from '../game/analysis.js';
import { Board } from '../game/board.js';
import { useGame } from '../game/use-game.js';
import { refreshSoon } from '../state/cache.js';
import { useRead } from '../state/use-read.js';
import { Card } from '../ui/page.js';
import { Pager, Steps, usePages } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { Day, When } from '../ui/words.js';
import { Actor, isKey } from './actor.js';
import { admin } from './admin.js';
import { Note } from './notes.js';
import { Verdict } from './verdict.js';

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
    { heading: 'What happened', cell: (entry) => <Happening {...entry} />, class: 'name' },
  ];
  if (!game?.recorded)
    columns.push({
      heading: 'Took',
      cell: ({ type, thinkingMs }) =>
        thinkingMs === null || AFTER_THE_END.includes(type) ? '' : spanText(thinkingMs),
      class: 'number',
    });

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
              {game?.recorded && (
                <p class="note">
                  This game was played on <Day at={game.createdAt} />, and recorded afterwards. Its events
                  bear the time of entry.
                </p>
              )}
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

function Happening({ message, actor, actorName, actorIsBot, note }: AuditEntry): VNode {
  return (
    <>
      {message}
      {(isKey(actor) || note) && (
        <p class="muted">
          By <Actor {...{ actor, actorName, actorIsBot }} /> {note && 'with a note'}
        </p>
      )}
    </>
  );
}

function Entry({
  entry: { board, type, data, at, actor, actorName, actorIsBot, requestId, position, message, note },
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
          <Actor {...{ actor, actorName, actorIsBot }} />
        </dd>
        <dt>Position</dt>
        <dd>{position}</dd>
        <dt>Request</dt>
        <dd>
          <code>{requestId}</code>
        </dd>
      </dl>
      {note && <Note key={position} note={note} position={position} />}
    </>
  );
}
