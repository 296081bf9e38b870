import { Board, CLASSIC, COLORS } from '#rules';
import { chooseColumn, isGood, type Level, Solver, unlessOutOfTime } from '#solver';
import { boardKey, hasOpenLine } from './openings.js';
import { type Random, seededRandom, shuffled } from './random.js';

export const STAGES = ['opening', 'middle', 'end'] as const;

export type Stage = (typeof STAGES)[number];

/** Each stage is a third of a full board. */
export const STAGE_DISCS = 14;

/** A position on 7x6x4 in which some move throws away a win or a draw. */
export interface Question {
  readonly moves: readonly number[];
  /** For the player to move. */
  readonly outcome: 'win' | 'draw';
  /** Every column that keeps it, from 1. */
  readonly keeping: readonly number[];
}

interface Turn {
  readonly moves: readonly number[];
  readonly board: Board;
}

/** Only these levels play alike on every machine, since the others search until their time is up. Two of medium last longest. */
const PAIRINGS: readonly (readonly [Level, Level])[] = [
  ['medium', 'medium'],
  ['easy', 'medium'],
  ['medium', 'medium'],
  ['medium', 'easy'],
];

/** A position that takes more search is passed over. A limit in time would choose otherwise on another machine. */
const MOST_NODES = 40_000;

/** At most one question in so many has a line to complete or to block. */
const PLAIN_ONE_IN = 5;

export function stageOf({ moves }: Pick<Question, 'moves'>): Stage {
  return STAGES[Math.floor(moves.length / STAGE_DISCS)] as Stage;
}

/**
 * From games between the computer's levels, at most one for each stage of a game, with the stages in turn. No position comes
 * again, or its mirror image. A larger count only adds to the list.
 */
export function questionsFor(seed: string, count: number): Question[] {
  const [random, solver] = [seededRandom(seed), new Solver(CLASSIC)];
  const waiting: Record<Stage, Turn[][]> = { opening: [], middle: [], end: [] };
  const [questions, seen] = [[] as Question[], new Set<string>()];
  let [games, plain] = [0, 0];

  function nextGame(stage: Stage): Turn[] {
    if (waiting[stage].length === 0) {
      const turns = turnsOf(PAIRINGS[games++ % PAIRINGS.length] as [Level, Level], random);
      for (const each of STAGES) waiting[each].push(turns.filter((turn) => stageOf(turn) === each));
    }
    return waiting[stage].shift() as Turn[];
  }

  while (questions.length < count)
    for (const turn of shuffled(nextGame(STAGES[questions.length % STAGES.length] as Stage), random)) {
      const [key, isPlain] = [boardKey(turn.board), hasOpenLine(turn.board)];
      if (seen.has(key) || (isPlain && PLAIN_ONE_IN * (plain + 1) > questions.length + 1)) continue;
      seen.add(key);
      const question = unlessOutOfTime(() => questionAt(turn, solver));
      if (!question) continue;
      questions.push(question);
      if (isPlain) plain++;
      break;
    }
  return questions;
}

function turnsOf(levels: readonly [Level, Level], random: Random): Turn[] {
  const turns: Turn[] = [];
  for (let turn: Turn = { moves: [], board: Board.empty(CLASSIC) }; ;) {
    turns.push(turn);
    const side = (turn.moves.length % 2) as 0 | 1;
    const column = chooseColumn(levels[side], CLASSIC, turn.moves, { random, timeUsed: () => 0 });
    const { board, line } = turn.board.drop(column, COLORS[side]);
    if (line || board.isFull) return turns;
    turn = { moves: [...turn.moves, column], board };
  }
}

function questionAt({ moves, board }: Turn, solver: Solver): Question | undefined {
  const limit = solver.nodes + MOST_NODES;
  const isTooHard = (): boolean => solver.nodes > limit;
  const outcome = solver.outcome(moves, isTooHard);
  if (outcome === 'loss') return undefined;
  const keeping = board.openColumns.filter((column) => isGood(solver, moves, outcome, column, isTooHard));
  return keeping.length < board.openColumns.length ? { moves, outcome, keeping } : undefined;
}
