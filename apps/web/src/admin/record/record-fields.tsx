import type { VNode } from 'preact';
import type { RecordedWinner } from '#client';
import { nameText } from '#contract';
import { opponentOf } from '#rules';
import { Disc } from '../../game/board.js';
import { OWN_ZONE } from '../../state/zone.js';
import { BoardFields, COLOR_OPTIONS, RATED_OPTIONS } from '../../ui/setup-fields.js';
import { Choice, Select, TextField } from '../../ui/fields.js';
import { PlayerSearch } from '../../ui/player-search.js';
import { Name } from '../../ui/words.js';
import { NoteField } from '../notes.js';
import { amend, type Draft, draft } from './draft.js';
import { today } from './save-record.js';

/** `byMoves` is the result that the moves give, if they end the game. */
export function RecordFields({ byMoves }: { byMoves?: RecordedWinner }): VNode {
  const { color, rated, day, correction, unanswered } = draft.value;
  return (
    <fieldset class="stack bare" disabled={unanswered !== null}>
      <Seat key={`first ${correction?.gameId ?? ''}`} seat="first" label="First player" />
      <Seat key={`second ${correction?.gameId ?? ''}`} seat="second" label="Second player" />
      <Result byMoves={byMoves} />
      <div class="setup">
        <BoardFields value={draft.value} onChange={amend}>
          <TextField
            label="Played on"
            type="date"
            min="1980-01-01"
            max={today()}
            value={day ?? today()}
            onValue={(value) => amend({ day: value })}
          />
        </BoardFields>
        <Choice
          label="First plays"
          options={COLOR_OPTIONS}
          value={color}
          onValue={(value) => amend({ color: value })}
        />
        <Choice
          label="Ranking"
          options={RATED_OPTIONS}
          value={rated}
          onValue={(value) => amend({ rated: value })}
        />
      </div>
      <small class="muted">The day is in your time zone, {OWN_ZONE}.</small>
      {correction && (
        <NoteField
          value={correction.note}
          onValue={(note) => amend({ correction: { ...correction, note } })}
        />
      )}
    </fieldset>
  );
}

function Result({ byMoves }: { byMoves?: RecordedWinner }): VNode {
  const { first, second, winner } = draft.value;
  return (
    <Select<Draft['winner']>
      label="Result"
      value={winner}
      onValue={(value) => amend({ winner: value })}
      options={[
        ['', byMoves ? 'As the moves say' : 'Not chosen'],
        ['first', `A win for ${first ? nameText(first) : 'the first player'}`],
        ['second', `A win for ${second ? nameText(second) : 'the second player'}`],
        ['draw', 'A draw'],
      ]}
    />
  );
}

function Seat({ seat, label }: { seat: 'first' | 'second'; label: string }): VNode {
  const { color, [seat]: player } = draft.value;
  return (
    <div class="pick" role="group" aria-label={`The ${seat} seat`}>
      <PlayerSearch
        label={label}
        button="Choose"
        onPlayer={({ id, name, bot }) => amend({ [seat]: { id, name, bot } })}
        onUnchosen={() => amend({ [seat]: null })}
      />
      <p class={player ? 'contender winner' : 'contender muted'} role="status">
        <Disc color={seat === 'first' ? color : opponentOf(color)} />
        {player ? <Name player={player} /> : 'Nobody is chosen'}
      </p>
    </div>
  );
}
