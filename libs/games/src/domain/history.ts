import type { GameEvent } from './events.js';
import { isDecidedByDisc } from './game.js';

export function countMoves(history: readonly GameEvent[]): number {
  return history.filter((event) => event.type === 'DiscDropped').length;
}

/** Talk of a draw does not end a player's thinking. Every other event does. */
export function endsThinking({ type }: { readonly type: string }): boolean {
  return type !== 'DrawOffered' && type !== 'DrawDeclined';
}

/** The history once that many discs had been dropped, with the result if the last of them decided it, or only that was recorded. */
export function upToMove<Event extends GameEvent>(history: readonly Event[], move: number): Event[] {
  const start = history.findLastIndex(({ type }) => type === 'GameCreated' || type === 'PlayerJoined');
  const discs = history.flatMap(({ type }, index) => (type === 'DiscDropped' ? index : []));
  const last = discs[move - 1] ?? start;
  const next = history[last + 1];
  const result = next?.type === 'GameWon' || next?.type === 'GameDrawn' ? next.data : undefined;
  const isDecided = result && (isDecidedByDisc(result) || (result.playedAt && result.moveCount === 0));
  return history.slice(0, last + (isDecided ? 2 : 1));
}
