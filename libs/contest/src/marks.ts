import { isFault } from './fault.js';
import { type Question, type Stage, stageOf } from './questions.js';
import type { Answer } from './referee.js';

export interface Mark {
  readonly positions: number;
  /** In how many of them it kept the win or the draw. */
  readonly kept: number;
}

export interface Attempt {
  readonly question: Question;
  readonly answer: Answer;
}

export interface Marks extends Mark {
  readonly stages: Readonly<Record<Stage, Mark>>;
  readonly missed: readonly Attempt[];
}

/** The answers are in the order of the questions. One that was never asked is left out, and a fault is a miss. */
export function marksOf(questions: readonly Question[], answers: readonly (Answer | undefined)[]): Marks {
  const attempts = questions.flatMap((question, index) => {
    const answer = answers[index];
    return answer ? { question, answer } : [];
  });
  const markIn = (stage: Stage): Mark =>
    markOf(attempts.filter(({ question }) => stageOf(question) === stage));
  return {
    ...markOf(attempts),
    stages: { opening: markIn('opening'), middle: markIn('middle'), end: markIn('end') },
    missed: attempts.filter((attempt) => !isKept(attempt)),
  };
}

function markOf(attempts: readonly Attempt[]): Mark {
  return { positions: attempts.length, kept: attempts.filter(isKept).length };
}

function isKept({ question, answer }: Attempt): boolean {
  return !isFault(answer) && question.keeping.includes(answer.column);
}
