import { type Encounter, type Fault, positionAfter } from '#contest';
import type { Shape } from '#rules';
import { faultText } from '../programs/fault-text.js';
import type { Program } from '../programs/read-programs.js';
import type { LeftBehind } from '../programs/runner.js';
import { counted } from '../shell.js';

interface Example {
  readonly fault: Fault;
  readonly moves: readonly number[];
  readonly opponent: string;
  count: number;
}

/** For each program, and each kind of its faults: how many games that lost, and the first of them. */
export function faultReports(
  programs: readonly Program[],
  encounters: readonly Encounter[],
  leftBehind: ReadonlyMap<Program, LeftBehind>,
  shape: Shape,
): string[] {
  const examples = programs.map(() => new Map<Fault['name'], Example>());
  for (const { pair, games } of encounters.toSorted((a, b) => a.index - b.index))
    for (const [game, { fault, moves }] of games.entries()) {
      if (!fault) continue;
      const [loser, winner] = ((game + moves.length) % 2 === 0 ? pair : pair.toReversed()) as [
        number,
        number,
      ];
      const example = examples[loser]?.get(fault.name) ?? {
        fault,
        moves,
        opponent: String(programs[winner]?.name),
        count: 0,
      };
      example.count++;
      examples[loser]?.set(fault.name, example);
    }

  return programs.flatMap((program, place) => {
    const lost = [...(examples[place]?.values() ?? [])].map(({ fault, moves, opponent, count }) => {
      const heading = `${program.name}: ${fault.name}, in ${counted(count, 'game')}. ${count > 1 ? 'The first was' : 'It was'} against ${opponent}.`;
      return faultText(heading, fault, positionAfter('', shape, moves, 0));
    });
    const left = leftBehind.get(program);
    return left
      ? [
          ...lost,
          faultText(
            `${program.name}: ${left.fault.name}. That counts as one crash, and lost no game.`,
            left.fault,
            left.position,
          ),
        ]
      : lost;
  });
}
