import { useRef } from 'preact/hooks';
import { type ChangedGame, type FourfoldClient, type Game, isProblem, type Registration } from '#client';
import { clientOf } from '../state/accounts.js';
import { type Action, useAction } from '../state/use-action.js';
import { sendMove } from './send-move.js';
import { noteGame } from './use-game.js';

const TOO_EARLY = 'It was not your turn yet, so that move was not played.';

export type Send = (
  doing: string,
  account: Registration,
  command: (client: FourfoldClient) => Promise<ChangedGame>,
) => void;

export interface Commands {
  readonly action: Action;
  readonly error?: unknown;
  readonly send: Send;
  readonly drop: (account: Registration, column: number) => void;
  /** The column of a disc that is on its way. */
  readonly sent?: number;
}

/** Sends a game's commands, and shows each reply without waiting for the stream. */
export function useCommands(game: Game): Commands {
  const action = useAction({ occasion: game.version, changes: 'reply' });
  const underWay = useRef<{ column: number; discs: number } | undefined>(undefined);
  const sent = (): number | undefined =>
    game.turn && underWay.current?.discs === game.moves.length ? underWay.current.column : undefined;

  const send: Send = (doing, account, command) =>
    action.run(doing, async () => {
      const changed = await command(clientOf(account));
      noteGame(changed, changed.events.at(-1));
    });

  function drop(account: Registration, column: number): void {
    if (sent()) return;
    const move = (underWay.current = { column, discs: game.moves.length });
    action.run(`Sending your move in column ${column}…`, () =>
      sendMove(account, game, column).finally(() => {
        if (underWay.current === move) underWay.current = undefined;
      }),
    );
  }

  const { error } = action;
  return {
    action,
    error: isProblem(error, 'not-your-turn') && action.isOvertaken ? new Error(TOO_EARLY) : error,
    send,
    drop,
    sent: sent(),
  };
}
