import type { VNode } from 'preact';
import type { Season } from '#client';
import { today } from '../state/chosen-period.js';
import { addDays, longDayText } from '../state/days.js';
import { usePlayedBoards } from '../state/played-boards.js';
import { bindQuery, route, setQuery } from '../state/route.js';
import { useSeasons } from '../state/seasons.js';
import { zone } from '../state/zone.js';
import { BoardSelect } from '../ui/board-select.js';
import { Checkbox, Choice, Select, TextField } from '../ui/fields.js';
import { GroupSelect } from '../ui/group-select.js';
import { KindChoice } from '../ui/kind-choice.js';
import { PeriodFields } from '../ui/period-fields.js';
import { SeasonText } from '../ui/season-text.js';
import type { View } from './chosen-view.js';

const SORTS = [
  ['points', 'Points'],
  ['wins', 'Wins'],
  ['rating', 'Rating'],
] as const;

const PAST_PERIODS = { 1: 'That day', 7: '7 days up to it', 30: '30 days up to it' };

export function Filters({ view: { pastDay, ranking } }: { view: View }): VNode {
  const { query } = route.value;
  const boards = usePlayedBoards(ranking.players);
  const seasons = useSeasons().value ?? [];
  const season = seasons.find(({ id }) => id === query.season);

  return (
    <>
      <div class="row filters">
        <KindChoice />
        <Choice label="Sort by" options={SORTS} {...bindQuery('sort', 'points')} />
        <SeasonSelect seasons={seasons} />
        <GroupSelect {...bindQuery('group')} />
        {!season?.board && <BoardSelect boards={boards} {...bindQuery('board')} />}
        <PeriodFields
          labels={{ ...(pastDay && PAST_PERIODS), ...(query.season && { '': 'Whole season' }) }}
        />
        <TextField label="Look back to" type="date" max={today()} {...bindQuery('on')} />
        {pastDay && (
          <Checkbox
            label="As it was published then"
            value={ranking.asOf !== undefined}
            onValue={(isOn) => setQuery({ published: isOn ? 'true' : undefined })}
          />
        )}
      </div>
      {season && (
        <p class="muted">
          <bdi>{season.name}</bdi>: <SeasonText season={season} />
        </p>
      )}
      {query.on && (
        <p class="note" role="status">
          {momentText(query.on, pastDay !== undefined, ranking.asOf !== undefined)}{' '}
          <button class="quiet" onClick={() => setQuery({ on: undefined, published: undefined })}>
            Back to today
          </button>
        </p>
      )}
    </>
  );
}

function momentText(day: string, isPast: boolean, isAsPublished: boolean): string {
  if (isAsPublished)
    return `This is the ranking as it was published at the end of ${longDayText(day)} (${zone.value}). It leaves out games that were entered later, and later voids, corrections and merges.`;
  if (isPast)
    return `This is the ranking of the games played by the end of ${longDayText(day)} (${zone.value}), with all that has been entered or corrected since.`;
  return `${addDays(day, 0) ? 'That day has not ended' : 'That is no date'}, so this is the ranking as it stands now.`;
}

function SeasonSelect({ seasons }: { seasons: readonly Season[] }): VNode | null {
  const { season: chosen = '', board } = route.value.query;
  const options = new Map([['', 'No season'], ...seasons.map(({ id, name }) => [id, name] as const)]);
  if (!options.has(chosen)) options.set(chosen, 'The link’s season');
  if (options.size === 1) return null;

  // A period left from before would narrow it unnoticed, and the service refuses a board other than its own.
  function choose(season: string): void {
    const hasBoard = seasons.find(({ id }) => id === season)?.board;
    setQuery({
      season,
      board: hasBoard ? undefined : board,
      period: undefined,
      from: undefined,
      until: undefined,
    });
  }
  return <Select label="Season" options={[...options]} value={chosen} onValue={choose} />;
}
