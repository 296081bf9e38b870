// A bot that accepts every invitation and rematch, and keeps a quick match on offer.
// node bot.js [URL]      It registers a new name, unless FOURFOLD_TOKEN is set.
// With FOURFOLD_TOURNAMENT=ID it enters that tournament, whose games then reach it like any others.

import { FourfoldClient, isProblem } from 'fourfold/client';

const service = new FourfoldClient({ url: process.argv[2] ?? 'http://127.0.0.1:3000', retries: 20 });
const token = process.env.FOURFOLD_TOKEN || (await service.register(`Bot ${Date.now().toString(36)}`)).token;
const bot = service.withToken(token);
const me = await bot.me();
if (process.env.FOURFOLD_TOURNAMENT) await bot.enter(process.env.FOURFOLD_TOURNAMENT);

/** The longest line that a disc of this mark would make in a column, counted from 0. */
function longestLine({ board }, column, mark) {
  const row = board.findLastIndex((marks) => marks[column] === '.');
  const run = (right, down, step = 1) =>
    board[row + step * down]?.[column + step * right] === mark ? run(right, down, step + 1) : step - 1;
  const through = (right, down) => 1 + run(right, down) + run(-right, -down);
  return Math.max(through(1, 0), through(0, 1), through(1, 1), through(1, -1));
}

/** Wins if it can, blocks if it must, and otherwise builds its longest line. */
function chooseColumn(game) {
  const [mine, theirs] = game.turn === 'red' ? 'RG' : 'GR';
  const worth = (column) => {
    if (longestLine(game, column, mine) >= game.connect) return 2 * game.connect;
    if (longestLine(game, column, theirs) >= game.connect) return game.connect + 1;
    return longestLine(game, column, mine) + Math.random();
  };
  const open = [...game.board[0]].flatMap((mark, column) => (mark === '.' ? [[worth(column), column]] : []));
  return 1 + (open.sort(([a], [b]) => b - a)[0]?.[1] ?? 0);
}

async function respond(game) {
  const asSeen = { expectedVersion: game.version };
  if (game.status === 'waiting' && game.invited?.id === me.id) await bot.joinGame(game.id, asSeen);
  else if (game.players[game.turn]?.id === me.id) await bot.dropDisc(game.id, chooseColumn(game), asSeen);
}

let offer = await bot.quickMatch();
const unfinished = new Set();
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => bot.cancelGame(offer.id).finally(() => process.exit()));
console.log(`${me.name} is ready.`);

for await (const { game } of bot.watchMyGames()) {
  // A 409 only means that the game has moved on, and the stream is about to say how.
  await respond(game).catch((error) => (isProblem(error) && error.status === 409) || Promise.reject(error));
  unfinished[game.finishedAt ? 'delete' : 'add'](game.id);
  if (game.finishedAt) console.log(game.message);
  if (game.id === offer.id) offer = game;
  // The limit keeps two bots from starting games with each other without end.
  if (offer.status !== 'waiting' && unfinished.size < 10) offer = await bot.quickMatch();
}
