import type { VNode } from 'preact';
import type { Pairing, Tournament } from '#client';
import { Name } from '../ui/words.js';
import { BreakCountdown } from './countdown.js';
import { outcomeOf, scoreFrom, seatOf } from './outcome.js';
import { scoreText } from './wording.js';

interface Props {
  readonly tournament: Tournament;
  readonly playerId: string;
}

/** How a player's pairing has gone, in a sentence for them. */
export function OwnResult({ tournament, playerId, pairing }: Props & { pairing: Pairing }): VNode {
  const { round, first, second, score, forfeit, finished, winner } = pairing;
  if (!second) return <>Round {round}: you have a bye.</>;
  const seat = seatOf(pairing, playerId);
  const opponent = <Name player={seat === 0 ? second : first} />;
  if (!score)
    return (
      <>
        Round {round}: your pairing with {opponent} has no result.
      </>
    );

  const [own, other] = scoreFrom(seat, score);
  const points = scoreText([own, other]);
  const standing = own > other ? 'you lead' : own < other ? 'you trail' : 'you are level with';
  const [before, after] = finished
    ? {
        won: ['you beat', `, ${points}`],
        lost: ['you lost to', `, ${points}`],
        drew: ['you drew with', `, ${points}`],
        'won-by-forfeit': ['you beat', ' by forfeit'],
        'lost-by-forfeit': ['you lost to', ' by forfeit'],
        'both-absent': ['you and', ' both stayed away'],
      }[outcomeOf(seat, { score, forfeit })]
    : [standing, `, ${points} so far`];
  const isSeeded = tournament.format === 'knockout' && own === other && winner;
  return (
    <>
      Round {round}: {before} {opponent}
      {after}.
      {isSeeded && (winner === (seat === 0 ? 'first' : 'second') ? ' You go through.' : ' They go through.')}
    </>
  );
}

/** What comes next for a player of a running tournament. `pairings` are all of theirs. */
export function NextUp({ tournament, playerId, pairings }: Props & { pairings: readonly Pairing[] }): VNode {
  const { round, breakEndsAt } = tournament;
  const next = pairings.find((pairing) => pairing.round >= round && !pairing.finished);
  if (!next) return <>{waitingText(tournament, playerId, pairings.at(-1))}</>;

  const { first, second, board, games, results } = next;
  return (
    <>
      In round {next.round} you play{' '}
      <strong>
        <Name player={first.id === playerId ? second : first} />
      </strong>
      {tournament.venue === 'board' && `, at board ${board}`}.{' '}
      {games.length > results.length ? (
        <a href={`#/games/${String(games.at(-1))}`}>Go to your game</a>
      ) : (
        breakEndsAt && <BreakCountdown subject="Your game" endsAt={breakEndsAt} />
      )}
    </>
  );
}

function waitingText(tournament: Tournament, playerId: string, last: Pairing | undefined): string {
  const { format, round, rounds, isHeld, advance } = tournament;
  if (format === 'knockout' && last?.finished && (!last.winner || last[last.winner]?.id !== playerId))
    return 'You are out of the tournament.';
  if (isHeld) return `The organiser will pair round ${round + 1} again.`;

  const unpaired = !last || last.round < round ? `You are not paired in round ${round}. ` : '';
  if (round === rounds) return `${unpaired}The tournament ends when every result is in.`;
  return `${unpaired}Round ${round + 1} is paired ${advance === 'auto' ? 'when every result is in' : 'by the organiser'}.`;
}
