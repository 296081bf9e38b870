import type { Tournament, TournamentChanges, TournamentRequest, TournamentTerms } from '#client';
import { timeControlOf } from '#contract';
import { isClassic } from '#rules';
import { BOARDS, CLASSIC_CHOICE, clockOf, shapeOf } from '../../state/chosen-setup.js';

export const BLANK = {
  ...CLASSIC_CHOICE,
  name: '',
  format: 'swiss' as TournamentTerms['format'],
  rounds: '',
  games: '1',
  clock: '180+2',
  rated: 'yes',
  venue: 'online' as TournamentTerms['venue'],
  entry: 'open' as TournamentTerms['entry'],
  advance: 'auto' as TournamentTerms['advance'],
  showUp: '300',
  breakSeconds: '15',
  countResults: true,
  hasOpenings: false,
};

export type Typed = typeof BLANK;

export function typedOf(tournament: Tournament): Typed {
  const { name, format, venue, entry, advance, columns, rows, connect, clock } = tournament;
  const board = `${columns}x${rows}x${connect}`;
  return {
    ...BLANK,
    name,
    format,
    venue,
    entry,
    advance,
    board: BOARDS.some(([known]) => known === board) ? board : 'custom',
    columns: String(columns),
    rows: String(rows),
    connect: String(connect),
    rounds: String(tournament.rounds ?? ''),
    games: String(tournament.gamesPerPairing),
    hasOpenings: tournament.openings === 'balanced',
    clock: clock ? Object.values(timeControlOf(clock)).join('+') : '',
    rated: tournament.rated ? 'yes' : 'no',
    showUp: String(tournament.showUpSeconds),
    ...(venue === 'online'
      ? { breakSeconds: String(tournament.breakSeconds) }
      : { countResults: tournament.countResults }),
  };
}

/** At real boards, only results that count become games. */
export function makesGames({ venue, countResults }: Typed): boolean {
  return venue === 'online' || countResults;
}

export function allowsOpenings(typed: Typed): boolean {
  return typed.venue === 'online' && typed.games !== '1' && isClassic(shapeOf(typed));
}

export function requestOf(typed: Typed): TournamentRequest {
  const { format, venue, entry, advance } = typed;
  return {
    name: typed.name.trim(),
    format,
    venue,
    entry,
    advance,
    ...shapeOf(typed),
    rounds: format === 'swiss' && typed.rounds ? Number(typed.rounds) : undefined,
    gamesPerPairing: Number(typed.games),
    openings: typed.hasOpenings && allowsOpenings(typed) ? 'balanced' : 'none',
    rated: makesGames(typed) && typed.rated === 'yes',
    clock: clockOf(typed.clock),
    showUpSeconds: Number(typed.showUp),
    breakSeconds: venue === 'online' ? Number(typed.breakSeconds) : undefined,
    countResults: venue === 'board' && typed.countResults,
  };
}

/** What the form shows at that stage. The service takes a setting that is given as it stands for no change. */
export function changesOf(typed: Typed, { status }: Tournament): TournamentChanges {
  const request = requestOf(typed);
  const { name, advance, breakSeconds, rounds, clock, rated } = request;
  if (status === 'running') return { name, advance, breakSeconds, rounds };
  if (status !== 'open') return { name };
  return {
    ...request,
    rounds: rounds ?? null,
    clock: clock ?? null,
    rated: makesGames(typed) ? rated : undefined,
  };
}
