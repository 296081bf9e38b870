import glicko2 from 'glicko2-lite';

// The rankings as the manual describes them, worked out the slow way, sharing no code with the product.

const SCORES = { win: 1, draw: 0.5, loss: 0 };
const count = (sides, outcome) => sides.filter((side) => side.outcome === outcome).length;

export function ratingAfter(sides) {
  return sides.reduce(
    ({ rating, rd, vol }, { opponent, outcome }) =>
      glicko2(rating, rd, vol, [[opponent.rating, opponent.rd, SCORES[outcome]]]),
    { rating: 1500, rd: 350, vol: 0.06 },
  );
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

/** Takes the log's events. `sidesOf` gives a player's games that count, oldest first. */
export function recount(events) {
  const [sides, voided, erased] = [[], new Set(), new Set()];
  const sidesOf = (playerId) =>
    sides.filter((side) => side.playerId === playerId && !voided.has(side.stream));

  for (const { type, stream, at, data } of events) {
    if (type === 'GameVoided') voided.add(stream);
    if (type === 'GameUnvoided') voided.delete(stream);
    if (type === 'PlayerErased') erased.add(data.playerId);
    if (!['GameWon', 'GameDrawn'].includes(type) || !data.rated) continue;

    sides.push(
      ...[
        ['red', 'green'],
        ['green', 'red'],
      ].map(([own, other]) => ({
        stream,
        at,
        playerId: data.players[own],
        opponentId: data.players[other],
        opponent: ratingAfter(sidesOf(data.players[other])),
        outcome: !data.winner ? 'draw' : data.winner === own ? 'win' : 'loss',
        isFirst: data.first === own,
        board: [data.columns, data.rows, data.connect].join('x'),
        moves: data.moveCount,
        opening: data.opening,
      })),
    );
  }
  const players = [...new Set(sides.map(({ playerId }) => playerId))].sort();
  return { players, sidesOf, ranked: players.filter((id) => !erased.has(id) && sidesOf(id).length > 0) };
}
