import type * as Wire from '#contract';
import { COMPUTER_ID, timeControlOf } from '#contract';
import { isBot } from './domain/bots.js';
import type { PlayerId, RecordedGameEvent } from './domain/events.js';
import { awaitsFirstDisc, type Game, openingDiscsOf, type Result, turnOf } from './domain/game.js';
import { describeEvent, describeGame, nameOf, type Names } from './domain/sentences.js';
import { type Now, clockLeft } from './domain/time.js';
import type { GameChange } from './game.repository.js';

/** Whose names the views of a game need to look up. */
export function playersOf({ players, invited, computer }: Game): (PlayerId | null)[] {
  const ids = [players.red, players.green, invited];
  return computer ? ids.filter((id) => id !== COMPUTER_ID) : ids;
}

export function playerIn(game: Game, id: PlayerId, names: Names): Wire.PlayerRef {
  const name = nameOf(id, names);
  return isBot(game, id) ? { id, name, bot: true } : { id, name };
}

/** With `now`, a clock that runs is read at that time. Without, it stands as the last event left it. */
export function gameView(game: Game, names: Names, now?: Now): Wire.Game {
  const { columns, rows, connect } = game.board.shape;
  const player = (id: PlayerId | null): Wire.PlayerRef | null => (id ? playerIn(game, id, names) : null);

  return {
    id: game.id,
    version: game.version,
    status: game.status,
    columns,
    rows,
    connect,
    rated: game.rated,
    voided: game.status === 'finished' && game.voided,
    first: game.first,
    turn: turnOf(game),
    players: { red: player(game.players.red), green: player(game.players.green) },
    board: game.board.grid,
    moves: game.moves,
    openingDiscs: openingDiscsOf(game),
    result: game.status === 'finished' ? resultView(game.result) : null,
    message: describeGame(game, names),
    invited: player(game.invited),
    ...(game.unlisted && { unlisted: true }),
    drawOffer: game.drawOffer,
    clock: clockView(game, now),
    computer: game.computer,
    rematchOf: game.rematchOf,
    rematchId: game.rematchId,
    tournamentId: game.tournament?.id ?? null,
    recorded: game.recorded ?? false,
    corrects: game.corrects ?? null,
    correctedBy: game.correctedBy ?? null,
    createdAt: game.createdAt,
    finishedAt: 'finishedAt' in game ? game.finishedAt : null,
  };
}

export function changeView({ state: game, events }: GameChange, names: Names): Wire.ChangedGame {
  return Object.assign(gameView(game, names), {
    events: events.map((event) => eventView(event, game, names)),
  });
}

export function eventView(event: RecordedGameEvent, game: Game, names: Names): Wire.GameEvent {
  const { version, type, data, at } = event;
  return { version, type, data, at, message: describeEvent(event, game, names) } as Wire.GameEvent;
}

/** Postgres reorders the names in an event's data, and a reply's tag must not depend on whether that was read back. */
function resultView({ winner, reason, line }: Result): Wire.GameResult {
  return { winner, reason, line: line.map(({ column, row }) => ({ column, row })) };
}

function clockView(game: Game, now: Now | undefined): Wire.Clock | null {
  if (!game.clock) return null;
  const { red, green } = game.clock.remainingMs;
  const clock = {
    ...timeControlOf(game.clock),
    remainingMs: { red, green },
    asOf: game.countedFrom,
    ...(awaitsFirstDisc(game) && { waitsForFirstDisc: true as const }),
  };
  const turn = now && turnOf(game);
  if (!turn || game.status !== 'playing') return clock;

  clock.remainingMs[turn] = Math.max(0, clockLeft(game, now));
  return { ...clock, asOf: new Date(now.at).toISOString() };
}
