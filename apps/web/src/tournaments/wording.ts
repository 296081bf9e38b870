import type { Pairing, Tournament } from '#client';
import { spanText } from '#contract';
import { counted, termsText } from '../ui/words.js';

export const FORMATS = { swiss: 'Swiss', 'round-robin': 'Round robin', knockout: 'Knockout' };

export function pointsText(points: number): string {
  if (points === 0.5) return '½';
  return points % 1 === 0.5 ? `${Math.floor(points)}½` : String(points);
}

export function scoreText(score: readonly number[]): string {
  return score.map(pointsText).join('–');
}

/** A pairing's score, and what must be said after it. */
export function resultParts({ second, score, forfeit, finished }: Pairing): [score: string, remark?: string] {
  if (!score) return [finished ? 'Voided' : ''];
  if (!second) return [pointsText(score[0] ?? 0)];
  if (!finished) return [scoreText(score), 'so far'];
  if (!forfeit) return [scoreText(score)];
  return [scoreText(score), score.some((points) => points > 0) ? 'by forfeit' : 'both absent'];
}

export function resultText(pairing: Pairing): string {
  return resultParts(pairing).join(' ');
}

export function progressText({ format, status, round, rounds, entries }: Tournament): string {
  const stage = {
    open: 'Not started',
    running: `Round ${round || 1} of ${rounds ?? round}`,
    finished: `Finished after ${counted(round, 'round')}`,
    cancelled: 'Cancelled',
  };
  return [FORMATS[format], counted(entries, 'player'), stage[status]].join(' · ');
}

function pairingText({ gamesPerPairing: games, openings }: Tournament): string {
  if (openings === 'balanced')
    return `${games} games. Each two begin from one opening, which is a draw with best play, with the sides exchanged.`;
  if (games === 1) return 'One game.';
  return games === 2
    ? 'Two games. Each player begins one.'
    : `${games} games. Each player begins half of them.`;
}

export function settingsOf(tournament: Tournament): (readonly [term: string, text: string])[] {
  const { format, rounds, venue, entry, advance, showUpSeconds, breakSeconds } = tournament;
  const formats = {
    swiss: `Swiss: players with like scores meet, never twice, in ${rounds ? `up to ${counted(rounds, 'round')}` : 'as many rounds as a knockout would take'}.`,
    'round-robin': 'Round robin: everybody meets everybody.',
    knockout:
      'Knockout, seeded by rating. A tied pairing plays up to three more games, and then the higher seed goes through.',
  };
  const entrants = entry === 'open' ? 'Any player may enter' : 'The organiser enters the players';
  const pause =
    venue === 'online' && breakSeconds > 0
      ? ` Its games begin after a break of ${spanText(breakSeconds * 1000)}.`
      : '';

  return [
    ['Format', formats[format]],
    ['Games', termsText(tournament)],
    ['A pairing', pairingText(tournament)],
    [
      'Venue',
      venue === 'online'
        ? `Online. A player who drops no first disc within ${spanText(showUpSeconds * 1000)} forfeits the game.`
        : 'At real boards. The organiser enters the results.',
    ],
    [
      'Entry',
      `${entrants}, ${format === 'swiss' ? 'also late with no points, until the last round' : 'until the start'}.`,
    ],
    [
      'Next round',
      (advance === 'auto' ? 'As soon as every result is in.' : 'When the organiser asks for it.') + pause,
    ],
  ];
}
