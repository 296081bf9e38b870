import type { Game, GameEvent, ReplayRequest } from '#client';
import { allItems } from '#contract';
import { Board } from '#rules';
import { adminTokenFor, readerFor } from '../credentials.js';
import { paintBoard, wantsColor } from '../paint.js';
import { print, printJson, type Shell } from '../shell.js';
import { type AdminOptions, withExistingStore } from './with-admin.js';

export type ReplayOptions = AdminOptions & ReplayRequest;

/** It needs no token unless the club is closed. */
export function replay(gameId: string, { url, json, ...moment }: ReplayOptions, shell: Shell): Promise<void> {
  return withExistingStore(url, shell, async (service) => {
    const client = await readerFor(service, shell.env, adminTokenFor(service, shell.env));
    const game = await client.replay(gameId.trim().replace(/^game-/i, ''), moment);
    const events = await allItems((cursor) => client.events(game.id, { cursor, limit: 500 }), game.version);

    if (json) printJson(shell.stdout, { ...game, events });
    else draw(game, events, shell);
  });
}

function draw(game: Game, events: GameEvent[], shell: Shell): void {
  let [board, played] = [Board.empty(game), 0];

  for (const { type, data, at, message } of events) {
    if (type !== 'DiscDropped') {
      print(shell.stdout, `${at}  ${message}`);
      continue;
    }
    ({ board } = board.drop(data.column, data.color));
    const moves = game.moves.slice(0, ++played);
    const result = played === game.moves.length ? game.result : null;
    print(shell.stdout, `${at}  Move ${played}: ${message}`);
    shell.stdout.write(`${paintBoard({ board: board.grid, moves, result }, wantsColor(shell))}\n\n`);
  }
}
