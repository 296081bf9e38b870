import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Game, newToken, type PlayerRef } from '#client';
import { isMe } from '../state/accounts.js';
import { dismissGuest, guestIn, guestWithCode, seat, seatGuest } from '../state/guest.js';
import { route } from '../state/route.js';
import { useAction } from '../state/use-action.js';
import { useFieldText } from '../state/typed-secrets.js';
import { CopyField } from '../ui/copy-field.js';
import { Form, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Failure } from '../ui/states.js';
import { Name } from '../ui/words.js';

/** The second of two at this screen: their code if they are new, and a way to leave the seat or to take it again. */
export function GuestSeat({ game }: { game: Game }): VNode | null {
  const guest = guestIn(game);
  const isOver = game.status === 'finished' || game.status === 'cancelled';

  useEffect(() => {
    if (!isOver) return undefined;
    // A rematch has become the last of their games by now.
    return () => {
      if (seat.value?.gameIds.at(-1) === game.id && route.value.path[1] !== game.id) dismissGuest();
    };
  }, [isOver]);

  if (guest)
    return (
      <Card title="Two at this screen">
        <p class="muted">
          <Name player={guest} /> plays here only in this game and its rematches.{' '}
          {guest.code && 'They should write their code down now. It signs them in on any device.'}
        </p>
        {guest.code && <CopyField label={`Code of ${guest.name}`} text={guest.code} />}
        {guest.code && (
          <button onClick={() => seatGuest({ ...guest, code: undefined }, seat.value?.gameIds ?? [])}>
            Hide the code
          </button>
        )}
        <button onClick={dismissGuest}>
          <Name player={guest} /> leaves
        </button>
      </Card>
    );

  const players = Object.values(game.players);
  const opponent = players.some(isMe) && players.find((player) => !isMe(player));
  const isPossible = game.status === 'playing' && !game.computer && !game.tournamentId;
  return opponent && isPossible ? <TakeSeat gameId={game.id} player={opponent} /> : null;
}

function TakeSeat({ gameId, player }: { gameId: string; player: PlayerRef }): VNode {
  const [code, setCode] = useFieldText('secret');
  const { run, error } = useAction({ changes: 'nothing' });
  const take = async (): Promise<void> =>
    seatGuest(await guestWithCode(code, newToken(), player.id), [gameId]);

  return (
    <details class="card">
      <summary>Is your opponent at this screen?</summary>
      <Form onSubmit={() => run('Taking the seat…', take)}>
        <TextField label="Their code" value={code} onValue={setCode} required />
        <button>Take the seat</button>
      </Form>
      <Failure error={error} />
    </details>
  );
}
