import { useState } from 'preact/hooks';
import { type ChangedGame, type FourfoldClient, type Game, isProblem, type Registration } from '#client';
import { clientOf } from '../state/accounts.js';
import { type Action, useAction } from '../state/use-action.js';
import { noteGame } from './use-game.js';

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
  const [sent, setSent] = useState<{ column: number; version: number }>();

  const send: Send = (doing, account, command) =>
    action.run(doing, async () => {
      const changed = await command(clientOf(account));
      noteGame(changed, changed.events.at(-1));
    });

  return {
    action,
    error: isProblem(action.error, 'version-conflict') ? undefined : action.error,
    send,
    drop: (account, column) =>
      send(`Sending your move in column ${column}…`, account, (client) => {
        setSent({ column, version: game.version });
        return client.dropDisc(game.id, column, { expectedVersion: game.version });
      }),
    sent: action.isBusy && sent?.version === game.version ? sent.column : undefined,
  };
}
