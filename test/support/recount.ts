import glicko2 from 'glicko2-lite';

// The rankings as the manual describes them, worked out the slow way, sharing no code with the product.

const SCORES = { win: 1, draw: 0.5, loss: 0 };
const NEWCOMER = { rating: 1500, rd: 350, vol: 0.06 };
const count = (sides, outcome) => sides.filter((side) => side.outcome === outcome).length;

const step = ({ rating, rd, vol }, { opponent, outcome }) =>
  glicko2(rating, rd, vol, [[opponent.rating, opponent.rd, SCORES[outcome]]]);

export function ratingAfter(sides) {
  return sides.reduce(step, NEWCOMER);
}

export function countsOf(sides) {
  const runs = sides
    .map(({ outcome }) => (outcome === 'win' ? 'W' : ' '))
    .join('')
    .split(' ');
  const [wins, draws, losses] = ['win', 'draw', 'loss'].map((outcome) => count(sides, outcome));
  return {
    points: 3 * wins + draws,
    wins,
    draws,
    losses,
    streak: runs.at(-1).length,
    bestStreak: Math.max(...runs.map((run) => run.length)),
  };
}

/** Takes the log's events. `sidesOf` gives a player's games that count, in the order of play. */
export function recount(events) {
  const [games, voided, erased, mergedInto] = [[], new Set(), new Set(), new Map()];
  for (const { type, stream, at, data } of events) {
    if (type === 'GameVoided') voided.add(stream);
    if (type === 'GameUnvoided') voided.delete(stream);
    if (type === 'PlayerErased') erased.add(data.playerId);
    if (type === 'PlayerMerged') mergedInto.set(data.playerId, data.into);
    if (type === 'PlayerUnmerged') mergedInto.delete(data.playerId);
    if (!['GameWon', 'GameDrawn'].includes(type)) continue;

    if (data.corrects) voided.add(`game-${data.corrects}`);
    const original = games.findIndex((game) => game.stream === `game-${data.corrects}`);
    games.splice(original < 0 ? games.length : original + 1, 0, { stream, at: data.playedAt ?? at, data });
  }

  const ownerOf = (id) => (mergedInto.has(id) ? ownerOf(mergedInto.get(id)) : id);
  const [sides, ratings] = [[], new Map()];
  for (const { stream, at, data } of games.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at))) {
    const ids = { red: ownerOf(data.players.red), green: ownerOf(data.players.green) };
    if (!data.rated || voided.has(stream) || ids.red === ids.green) continue;

    const both = [
      ['red', 'green'],
      ['green', 'red'],
    ].map(([own, other]) => ({
      stream,
      at,
      playerId: ids[own],
      opponentId: ids[other],
      opponent: ratings.get(ids[other]) ?? NEWCOMER,
      outcome: !data.winner ? 'draw' : data.winner === own ? 'win' : 'loss',
      isFirst: data.first === own,
      board: [data.columns, data.rows, data.connect].join('x'),
      moves: data.playedAt && data.moveCount === 0 ? null : data.moveCount,
      opening: data.opening,
    }));
    for (const side of both) ratings.set(side.playerId, step(ratings.get(side.playerId) ?? NEWCOMER, side));
    sides.push(...both);
  }

  const sidesOf = (playerId) => sides.filter((side) => side.playerId === playerId);
  const players = [...new Set(sides.map(({ playerId }) => playerId))].sort();
  return { players, sides, sidesOf, ranked: players.filter((id) => !erased.has(id)) };
}

/** A whole ranking by points, as `id`, the counts, and the rating in tenths at the period's end. */
export function naiveTable({ ranked, sidesOf }, { board, from = '0', to = '9' } = {}) {
  return ranked
    .flatMap((id) => {
      const upToEnd = sidesOf(id).filter(({ at }) => at < to);
      const picked = upToEnd.filter((side) => side.at >= from && (board ?? side.board) === side.board);
      const ratingTenths = Math.round(ratingAfter(upToEnd).rating * 10);
      return picked.length > 0 ? { id, ...countsOf(picked), ratingTenths } : [];
    })
    .sort((a, b) => b.points - a.points);
}
