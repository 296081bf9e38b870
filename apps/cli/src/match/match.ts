import { contestOf, type Encounter, type Fixture, fixturesOf, type Player, playGame } from '#contest';
import type { Shape } from '#rules';
import { shapeOf } from '../board-options.js';
import { EXIT, Failure } from '../failure.js';
import { limitsOf, type ProgramOptions } from '../programs/options.js';
import { type Program, readPrograms } from '../programs/read-programs.js';
import type { Runner } from '../programs/runner.js';
import { sideBySide } from '../programs/side-by-side.js';
import { playerOf } from '../programs/yardstick.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { faultReports } from './fault-reports.js';
import { gamesOf, requireGamesFile, writeGamesFile } from './games-file.js';
import { openingsFor } from './openings.js';
import { Recording, type RecordingOptions } from './recording.js';
import { contestText } from './tables.js';

const MOST = { programs: 500, games: 3_000_000, side: 100 };

export interface MatchOptions extends ProgramOptions, RecordingOptions, Partial<Shape> {
  readonly games: number;
  readonly openings: string;
  readonly record?: boolean;
}

export async function match(written: readonly string[], options: MatchOptions, shell: Shell): Promise<void> {
  const { seed, concurrency, out } = options;
  if (options.url !== undefined && !options.record)
    throw new Failure('--url is where the games are recorded, so give --record too.', EXIT.wrongUsage);
  const [shape, limits] = [shapeOf(options), limitsOf(options)];
  const programs = readPrograms(written, options.wrap, shell);
  const total = (options.games * programs.length * (programs.length - 1)) / 2;
  requireWithinLimits(programs.length, total, shape);
  const openings = await openingsFor(options.openings, shape, seed, options.games / 2, shell);
  const names = programs.map(({ name }) => name);
  if (out) requireGamesFile(out);
  const recording = options.record
    ? await Recording.prepare({ names, shape, total }, options, shell)
    : undefined;
  const encounters: Encounter[] = [];

  async function play(fixture: Fixture, one: Player, other: Player): Promise<Encounter> {
    const { index, opening } = fixture;
    const first = await playGame(`${seed}-${2 * index + 1}`, shape, opening, [one, other], limits);
    return {
      ...fixture,
      games: [first, await playGame(`${seed}-${2 * index + 2}`, shape, opening, [other, one], limits)],
    };
  }

  async function run(fixture: Fixture, runner: Runner): Promise<void> {
    const [one, other] = fixture.pair.map((place) => programs[place]) as [Program, Program];
    const encounter = await runner.withSeat(one, (ones) =>
      runner.withSeat(other, (others) => play(fixture, playerOf(one, ones), playerOf(other, others))),
    );
    encounters.push(encounter);
  }

  const unit = { noun: 'Games', total, perTask: 2 };
  const { runner, isStopped } = await sideBySide(
    { tasks: fixturesOf(programs.length, openings), unit, concurrency, run },
    shell,
  );

  const file = recording?.file ?? out;
  const games = file ? gamesOf(names, encounters, shape) : [];
  // The file comes first, since a reader that closes standard output ends the command.
  const unwritten = file && games.length > 0 ? failureOf(() => writeGamesFile(file, games)) : undefined;
  printResults(programs, encounters, runner, options, shell);
  if (unwritten) print(shell.stderr, unwritten.message);

  if (!isStopped) await recording?.store(games, { isKept: !unwritten });
  else if (recording && games.length > 0 && !unwritten)
    print(shell.stderr, `Nothing was recorded. ${recording.advice}`);
  if (unwritten && out) throw new Failure(`The games are not in ${out}.`);
  if (isStopped)
    throw new Failure(
      `Stopped after ${(2 * encounters.length).toLocaleString('en')} of ${counted(total, 'game')}.`,
      EXIT.interrupted,
    );
}

/** A full disk must not cost the table, or the recording. */
function failureOf(work: () => void): Failure | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

function printResults(
  programs: readonly Program[],
  encounters: readonly Encounter[],
  runner: Runner,
  options: MatchOptions,
  shell: Shell,
): void {
  const contest = contestOf(
    programs.map(({ name }) => name),
    encounters,
  );
  for (const { name } of runner.leftBehind.keys())
    for (const standing of contest.standings) if (standing.name === name) standing.faults.crash++;
  for (const report of faultReports(programs, encounters, runner.leftBehind, shapeOf(options)))
    print(shell.stderr, `${report}\n`);
  if (options.json) printJson(shell.stdout, { standings: contest.standings });
  else if (encounters.length > 0) print(shell.stdout, contestText(contest));
}

function requireWithinLimits(programs: number, games: number, { columns, rows }: Shape): void {
  const refusal =
    (programs < 2 && 'A match needs two programs. To try one, add computer:easy.') ||
    (programs > MOST.programs && `A match has at most ${MOST.programs} programs.`) ||
    (games > MOST.games &&
      `That would be ${counted(games, 'game')}. A match has at most ${MOST.games.toLocaleString('en')}, so lower --games.`) ||
    (Math.max(columns, rows) > MOST.side && `A board has at most ${MOST.side} columns and rows.`);
  if (refusal) throw new Failure(refusal, EXIT.wrongUsage);
}
