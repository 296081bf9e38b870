import { useState } from 'preact/hooks';
import type { Game, GameEvent } from '#client';
import { reader } from '../state/accounts.js';
import { useStream } from '../state/use-stream.js';

export interface Known {
  readonly game: Game;
  /** By `performance.now()`. Clocks are counted from here, since this device's time may not be the server's. */
  readonly since: number;
  readonly event?: GameEvent | null;
}

/** A game as its stream has it, or as a reply does if that comes first. */
export function useGame(id: string): {
  known?: Known;
  error: unknown;
  note: (game: Game, event?: GameEvent | null) => void;
} {
  const [known, setKnown] = useState<Known>();

  function note(game: Game, event?: GameEvent | null): void {
    const isNews = (last: Game): boolean =>
      game.version > last.version ||
      (game.version === last.version && (game.clock?.asOf ?? '') > (last.clock?.asOf ?? ''));
    setKnown((last) => (!last || isNews(last.game) ? { game, event, since: performance.now() } : last));
  }

  const error = useStream(
    {
      watch: (client, options) => client.watchGame(id, options),
      onUpdate: ({ game, event }) => note(game, event),
      // No event tells of an outage, for which the clock was not charged.
      onConnect: () => known?.game.clock && void reader.value.game(id).then(note, () => undefined),
      inBackground: known?.game.finishedAt === null,
    },
    [id],
  );
  return { known, error, note };
}
