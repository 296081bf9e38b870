import type { Contest, Standing } from '#contest';
import { aligned } from '../programs/aligned.js';
import { counted } from '../shell.js';

export function contestText(contest: Contest): string {
  const { standings, repeats } = contest;
  const notes = [
    standings.length === 2
      ? verdictOn(standings as [Standing, Standing])
      : 'An Elo of 0 is the average of the programs that work.',
    ...(repeats > 0
      ? [`The ratings leave out ${counted(repeats, 'game')} that only repeated others, move for move.`]
      : []),
  ];
  return [crossTableText(contest), rankingText(standings), notes.join('\n')].join('\n\n');
}

/** A row has a program's points against each other, by their numbers. */
function crossTableText({ standings, crossTable }: Contest): string {
  const numbers = standings.map((_, place) => String(place + 1));
  const rows = crossTable.map((scores, place) => [
    String(place + 1),
    ...scores.map((score) => (score === null ? '-' : String(score))),
    String(standings[place]?.name),
  ]);
  return aligned([['', ...numbers, 'Points of'], ...rows]);
}

function rankingText(standings: readonly Standing[]): string {
  const rows = standings.map(({ name, games, wins, draws, losses, score, elo, eloLow, eloHigh, faults }) => {
    // By share, as they are ordered. That of a program with no game is NaN.
    const rank = 1 + standings.findIndex((other) => Object.is(other.score / other.games, score / games));
    const kinds = Object.entries(faults)
      .filter(([, count]) => count > 0)
      .map(([kind, count]) => `${kind}: ${count}`);
    const rating = games > 0 ? [signed(elo), `${signed(eloLow)} to ${signed(eloHigh)}`] : ['-', '-'];
    return [
      ...[rank, score, games, wins, draws, losses].map(String),
      ...rating,
      kinds.length > 0 ? `${name} (${kinds.join(', ')})` : name,
    ];
  });
  return aligned([
    ['Rank', 'Score', 'Games', 'Wins', 'Draws', 'Losses', 'Elo', '95% interval', 'Program'],
    ...rows,
  ]);
}

/** Of two, each rating is half of the difference. */
function verdictOn([better, worse]: readonly [Standing, Standing]): string {
  const interval = `95% interval: ${signed(2 * better.eloLow)} to ${signed(2 * better.eloHigh)}`;
  if (better.score === worse.score)
    return `They are level (${interval}). These games show no real difference.`;
  const lead = `${better.name} leads ${worse.name} by ${Math.round(2 * better.elo)} Elo (${interval}).`;
  return `${lead} ${better.eloLow > 0 ? 'The difference is real.' : 'That could be chance: play more games to tell.'}`;
}

function signed(elo: number): string {
  const whole = Math.round(elo);
  return whole > 0 ? `+${whole}` : String(whole + 0);
}
