import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Pairing, PlayerRef, RecordedWinner, Tournament } from '#client';
import { nameText } from '#contract';
import { TextField } from '../../ui/fields.js';
import { Failure } from '../../ui/states.js';
import { Name } from '../../ui/words.js';
import { Outcomes } from './outcomes.js';
import {
  gamesOf,
  mayStayOpen,
  mostGames,
  needsMore,
  readMoves,
  type TypedGame,
  withGame,
} from './pairing-games.js';

const SCORES = { first: [1, 0], draw: [0.5, 0.5], second: [0, 1] } as const;

interface Props {
  readonly tournament: Tournament;
  readonly pairing: Pairing & { readonly second: PlayerRef };
  readonly onSave: (games: readonly TypedGame[]) => void;
  readonly noteField: ComponentChildren;
}

interface Draft {
  readonly games: readonly TypedGame[];
  /** Of the game that the buttons are for, from 0. */
  readonly place: number;
  /** Its moves. */
  readonly typed: string;
}

/**
 * A click saves one game. A correction is held back until its games decide the pairing again,
 * so that a knockout's later rounds are not undone on the way to the same winner.
 */
export function GameEntry({ tournament, pairing, onSave, noteField }: Props): VNode {
  const [{ games, place, typed }, setDraft] = useState(() => draftOf(gamesOf(pairing)));
  const [isHeldBack, setHeldBack] = useState(false);
  const read = readMoves(tournament, place, typed);

  function draftOf(all: readonly TypedGame[], at = all.length - Number(!needsMore(tournament, all))): Draft {
    return { games: all, place: at, typed: all[at]?.moves.join(' ') ?? '' };
  }
  function choose(game: TypedGame): void {
    const changed = withGame(tournament, games, place, game);
    if (pairing.finished && needsMore(tournament, changed)) {
      setDraft(draftOf(changed));
      setHeldBack(true);
    } else onSave(changed);
  }
  const labelOf = (winner: RecordedWinner): string =>
    winner === 'draw' ? 'Draw' : `${nameText(pairing[winner])} wins`;
  const isTieBreak = place >= tournament.gamesPerPairing;
  const isLastChance = tournament.format === 'knockout' && place === mostGames(tournament) - 1;

  return (
    <>
      {(games.length > 1 || place > 0) && (
        <ol class="games-so-far" aria-label="Games">
          {games.map(({ winner }, index) => (
            <li key={index} aria-current={index === place ? true : undefined}>
              <span>
                Game {index + 1}: <bdi>{labelOf(winner)}</bdi>
              </span>
              <button
                class="quiet"
                aria-label={`Change game ${index + 1}`}
                onClick={() => setDraft(draftOf(games, index))}
              >
                Change
              </button>
            </li>
          ))}
        </ol>
      )}
      <p role="status">
        {isHeldBack && 'Not saved yet: the pairing needs another game. '}
        <strong>
          {(place > 0 || tournament.gamesPerPairing > 1 || games.length > 1) &&
            `Game ${place + 1}${isTieBreak ? ', a tie-break' : ''}: `}
          <Name player={place % 2 === 0 ? pairing.first : pairing.second} /> begins.
        </strong>{' '}
        {tournament.format === 'knockout' && !isLastChance && 'A level score leads to a tie-break game.'}
        {isLastChance && (
          <>
            If it is drawn, <Name player={pairing.first} /> goes through as the higher seed.
          </>
        )}
      </p>
      <details key={place} open={Boolean(games[place]?.moves.length)}>
        <summary>Add the moves or a note first</summary>
        <div class="stack">
          <TextField
            label="Moves, if you have them"
            placeholder="Columns, like 4 4 5 3"
            value={typed}
            onValue={(text) => setDraft({ games, place, typed: text })}
          />
          {noteField}
        </div>
      </details>
      {read instanceof Error ? (
        <Failure error={read} />
      ) : (
        <>
          {read.winner && <p class="muted">The moves decide this game. For another result, change them.</p>}
          <Outcomes
            outcomes={(read.winner ? [read.winner] : (['first', 'draw', 'second'] as const)).map(
              (winner) => ({
                label: labelOf(winner),
                score: SCORES[winner],
                onChoose: () => choose({ winner, moves: read.moves }),
              }),
            )}
          />
        </>
      )}
      {isHeldBack && mayStayOpen(tournament, pairing) && (
        <button onClick={() => onSave(games)}>Save, and leave the pairing open</button>
      )}
    </>
  );
}
