import type { GameEvent } from './events.js';
import { isDecidedByDisc } from './game.js';

export function countMoves(history: readonly GameEvent[]): number {
  return history.filter((event) => event.type === 'DiscDropped').length;
}

/** Talk of a draw does not end a player's thinking. Every other event does. */
export function endsThinking({ type }: { readonly type: string }): boolean {
  return type !== 'DrawOffered' && type !== 'DrawDeclined';
}

/** The history once that many discs had been dropped, with the result if the last of them decided it. */
export function upToMove<Event extends GameEvent>(history: readonly Event[], move: number): Event[] {
  const start = history.findLastIndex(({ type }) => type === 'GameCreated' || type === 'PlayerJoined');
  const discs = history.flatMap(({ type }, index) => (type === 'DiscDropped' ? index : []));
  const last = discs[move - 1] ?? start;
  const next = history[last + 1];
  const isDecided = (next?.type === 'GameWon' || next?.type === 'GameDrawn') && isDecidedByDisc(next.data);
  return history.slice(0, last + (isDecided ? 2 : 1));
}
