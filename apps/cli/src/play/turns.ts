import { type FourfoldClient, type Game, isProblem } from '#client';
import type { Table } from './seating.js';
import type { LocalPlayer } from './sign-in.js';
import type { Terminal } from './terminal.js';

export const POLL_MS = 400;

/** Plays until the game is finished or cancelled, and shows it after every change. */
export async function takeTurns({ game, players }: Table, terminal: Terminal): Promise<Game> {
  terminal.show(game);
  while (game.status === 'waiting' || game.status === 'playing') {
    const moverId = game.turn && game.players[game.turn]?.id;
    const mover = players.find((player) => player?.id === moverId);
    game = mover
      ? await askForMove(game, mover, terminal)
      : await nextChange(game, players[0].client, terminal);
    terminal.show(game);
  }
  return game;
}

async function askForMove(game: Game, { name, client }: LocalPlayer, terminal: Terminal): Promise<Game> {
  const asShown = { expectedVersion: game.version };
  for (;;) {
    const answer = (await terminal.ask(`${name}, column (1-${game.columns}):`))
      .normalize('NFKC')
      .toLowerCase();
    try {
      if (answer === 'resign') return await client.resign(game.id, asShown);
      if (/^-?\d{1,9}$/.test(answer)) return await client.dropDisc(game.id, Number(answer), asShown);
      terminal.say(`That is not a column. Type a number from 1 to ${game.columns}, or "resign", or "quit".`);
    } catch (error) {
      // The opponent has resigned meanwhile, or this player has moved from somewhere else.
      if (isProblem(error, 'version-conflict')) return client.game(game.id);
      if (!isProblem(error, 'column-full', 'column-out-of-range')) throw error;
      terminal.say(error.message);
    }
  }
}

async function nextChange(
  { id, version, status }: Game,
  service: FourfoldClient,
  terminal: Terminal,
): Promise<Game> {
  for (;;) {
    await terminal.pause(POLL_MS);
    const latest = await service.game(id);
    if (latest.version > version) return latest;
    if (status === 'waiting') terminal.requireMoreInput();
  }
}
