import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament } from '#client';
import { MAX_GAMES_PER_PAIRING, MAX_SWISS_ROUNDS, spanText } from '#contract';
import { CLOCKS } from '../../state/chosen-setup.js';
import { Checkbox, Choice, Form, Select, TextField } from '../../ui/fields.js';
import { BoardFields, RATED_OPTIONS } from '../../ui/setup-fields.js';
import { timeControlText } from '../../ui/words.js';
import { FORMATS } from '../wording.js';
import { allowsOpenings, BLANK, makesGames, type Typed, typedOf } from './typed-settings.js';

type Option = readonly [value: string, label: string];

const GAMES = Array.from({ length: MAX_GAMES_PER_PAIRING / 2 + 1 }, (_, pairs): Option => {
  const games = String(Math.max(1, 2 * pairs));
  return [games, games];
});

const OPTIONS = {
  venue: [
    ['online', 'Online'],
    ['board', 'Real boards'],
  ],
  entry: [
    ['open', 'Any player'],
    ['organiser', 'The organiser'],
  ],
  advance: [
    ['auto', 'By itself'],
    ['manual', 'When I ask'],
  ],
  showUp: [
    ['60', '1 minute'],
    ['120', '2 minutes'],
    ['300', '5 minutes'],
    ['900', '15 minutes'],
    ['3600', '1 hour'],
    ['86400', '1 day'],
    ['604800', '1 week'],
  ],
} as const;

/** A program may have chosen what the form does not offer. */
function including(options: readonly Option[], own: string, label: string): readonly Option[] {
  return options.some(([value]) => value === own) ? options : [...options, [own, label]];
}

interface Props {
  /** Absent for a new one. */
  readonly tournament?: Tournament;
  readonly onSubmit: (typed: Typed) => void;
  /** Below the fields. */
  readonly children: ComponentChildren;
}

/** Has only the fields that can still be changed. */
export function SettingsForm({ tournament, onSubmit, children }: Props): VNode {
  const [initial] = useState(tournament ? typedOf(tournament) : BLANK);
  const [typed, setTyped] = useState(initial);
  const change = (changes: Partial<Typed>): void => setTyped((all) => ({ ...all, ...changes }));
  const bind = (
    name: Exclude<keyof Typed, 'countResults' | 'hasOpenings'>,
  ): { value: string; onValue: (value: string) => void } => ({
    value: typed[name],
    onValue: (value) => change({ [name]: value }),
  });
  const { status = 'open', round = 0 } = tournament ?? {};
  const [isOpen, isOnline] = [status === 'open', typed.venue === 'online'];
  const clocks = tournament?.clock
    ? including(CLOCKS, initial.clock, timeControlText(tournament.clock))
    : CLOCKS;

  return (
    <div class="narrow card organiser">
      <Form layout="stack" onSubmit={() => onSubmit(typed)}>
        <TextField label="Name" required {...bind('name')} />
        {isOpen && <Choice label="Format" options={Object.entries(FORMATS)} {...bind('format')} />}
        {(isOpen || status === 'running') && (
          <div class="setup tournament-settings">
            {typed.format === 'swiss' && (
              <TextField
                label="Rounds"
                type="number"
                min={Math.max(1, round)}
                max={MAX_SWISS_ROUNDS}
                required={!isOpen}
                placeholder={isOpen ? 'To suit the entries' : undefined}
                {...bind('rounds')}
              />
            )}
            {isOpen && (
              <>
                <Select label="Games in a pairing" options={GAMES} {...bind('games')} />
                <Choice label="Venue" options={OPTIONS.venue} {...bind('venue')} />
                <Choice label="Who enters players" options={OPTIONS.entry} {...bind('entry')} />
              </>
            )}
            <Choice label="The next round starts" options={OPTIONS.advance} {...bind('advance')} />
            {isOnline && (
              <TextField
                label="Break before a round, in seconds"
                type="number"
                min={0}
                required
                {...bind('breakSeconds')}
              />
            )}
            {isOpen && (
              <>
                <BoardFields value={typed} onChange={change}>
                  <Select label="Clock" options={clocks} {...bind('clock')} />
                </BoardFields>
                {isOnline ? (
                  <Select
                    label="Time for a first disc"
                    options={including(
                      OPTIONS.showUp,
                      initial.showUp,
                      spanText(1000 * Number(initial.showUp)),
                    )}
                    {...bind('showUp')}
                  />
                ) : (
                  <div class="whole">
                    <Checkbox
                      label="Count the results in the club’s ranking"
                      value={typed.countResults}
                      onValue={(countResults) => change({ countResults, rated: 'yes' })}
                    />
                  </div>
                )}
                {makesGames(typed) && <Choice label="Ranking" options={RATED_OPTIONS} {...bind('rated')} />}
                {allowsOpenings(typed) && (
                  <div class="whole">
                    <Checkbox
                      label="Begin each two games from a balanced opening"
                      value={typed.hasOpenings}
                      onValue={(hasOpenings) => change({ hasOpenings })}
                    />
                  </div>
                )}
              </>
            )}
          </div>
        )}
        {isOpen && (
          <small class="muted">
            Whoever begins has the advantage. With two games or more, the players begin by turns, and online
            on the classic board they can be given balanced openings.
          </small>
        )}
        {children}
      </Form>
    </div>
  );
}
