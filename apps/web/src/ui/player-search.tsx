import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isProblem, type Player } from '#client';
import { reader } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { useRead } from '../state/use-read.js';
import { Form, TextField } from './fields.js';
import { Failure } from './states.js';
import { Name } from './words.js';

const SUGGESTIONS = 6;
const PAUSE_MS = 200;

interface Props {
  readonly label: string;
  readonly button: string;
  readonly onPlayer: (player: Player) => void;
  /** Has the first look at what is sent, and says whether it has dealt with it. */
  readonly onText?: (text: string) => boolean;
  /** For a form that keeps the player: it must let go of them here, or it would ignore a name that is typed over theirs. */
  readonly onUnchosen?: () => void;
  /** More buttons. */
  readonly children?: ComponentChildren;
}

/** The text, once its typist has paused. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** Finds a player by the beginnings of their name's words. Not a <datalist>: a browser would drop what differs in accents. */
export function PlayerSearch({ label, button, onPlayer, onText, onUnchosen, children }: Props): VNode {
  const [typed, setTyped] = useState('');
  const q = useSettled(typed.trim().slice(0, 100));
  const isSearching = q !== '' && typed.trim() !== '';
  const { value } = useRead(['players', q], (client) => client.players({ q, limit: SUGGESTIONS }), {
    enabled: isSearching,
  });
  const { run, error } = useAction({ occasion: typed, changes: 'nothing' });

  function choose(player: Player): void {
    setTyped('');
    onPlayer(player);
  }
  function type(text: string): void {
    setTyped(text);
    if (text.trim()) onUnchosen?.();
  }
  function submit(): void {
    if (!onText?.(typed.trim()) && typed.trim())
      run('Searching…', async () => choose(await playerMeantBy(typed.trim())));
  }

  return (
    <div class="search">
      <Form onSubmit={submit}>
        <TextField label={label} value={typed} onValue={type} />
        <button>{button}</button>
        {children}
      </Form>
      <div role="status">
        {isSearching && value && value.items.length > 0 && (
          <ul class="suggestions" aria-label="Suggestions">
            {value.items.map((player) => (
              <li key={player.id}>
                <button onClick={() => choose(player)}>
                  <Name player={player} />
                </button>
              </li>
            ))}
            {value.next && <li class="muted">and more: go on typing</li>}
          </ul>
        )}
      </div>
      <Failure error={error} />
    </div>
  );
}

async function playerMeantBy(text: string): Promise<Player> {
  const { items } = await reader.value.players({ q: text.slice(0, 100), limit: 2 });
  if (items.length === 1 && items[0]) return items[0];

  return reader.value.player(text).catch((error: unknown) => {
    if (!isProblem(error, 'player-not-found')) throw error;
    throw new Error(
      items.length > 0 ? 'Several names begin so. Choose one.' : 'No player has a name that begins so.',
    );
  });
}
