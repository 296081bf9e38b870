import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Game, Registration } from '#client';
import { opponentOf } from '#rules';
import { awaitAnswer } from '../play/declines.js';
import { Answers, useInvitations } from '../play/invitations.js';
import { clientOf, isKnownShared, me } from '../state/accounts.js';
import { register } from '../state/credentials.js';
import { accountIn, guestIn, seat, seatGuest } from '../state/guest.js';
import { go, linkTo } from '../state/route.js';
import type { Action } from '../state/use-action.js';
import { useFieldText } from '../state/typed-secrets.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { CopyField } from '../ui/copy-field.js';
import { SharedCheckbox } from '../ui/device-question.js';
import { Form, TextField } from '../ui/fields.js';
import { SignInButton } from '../ui/sign-in-button.js';
import { Name } from '../ui/words.js';
import type { Send } from './use-commands.js';
import { noteGame } from './use-game.js';

interface Props {
  readonly game: Game;
  /** Those of its players for whom this tab acts. */
  readonly seated: readonly Registration[];
  readonly send: Send;
  readonly action: Action;
}

/** What this browser's players can do, other than drop a disc. */
export function GameActions(props: Props): VNode | null {
  const { game, seated } = props;
  if (game.status === 'waiting')
    return seated[0] && !accountIn(game, game.invited) ? (
      <Hosting {...props} host={seated[0]} />
    ) : (
      <Joining {...props} />
    );
  return game.status === 'playing' ? <Playing {...props} /> : <Ended {...props} />;
}

function Hosting({ game, host, send }: Props & { host: Registration }): VNode {
  useEffect(() => {
    if (game.invited) awaitAnswer(host, game);
  }, [game.id]);

  return (
    <>
      <CopyField label="Send this link to your opponent" text={linkTo(`games/${game.id}`)} />
      <button onClick={() => send('Cancelling…', host, (client) => client.cancelGame(game.id))}>
        Stop waiting
      </button>
    </>
  );
}

function Joining({ game, send, action }: Props): VNode {
  const [name, setName] = useFieldText('name');
  const [shared, setShared] = useState(isKnownShared.value);
  const guest = game.invited ? accountIn(game, game.invited) : me.value;
  if (game.invited && !guest) {
    return (
      <>
        <p class="muted">
          The free seat is kept for <Name player={game.invited} />. If that is you,{' '}
          <a href="#/account">sign in</a>.
        </p>
        <SignInButton />
      </>
    );
  }

  const join = (): void =>
    action.run('Joining…', async () =>
      noteGame(await clientOf(guest ?? (await register(name, shared))).joinGame(game.id)),
    );
  return (
    <Form layout="stack" onSubmit={join}>
      {!guest && <SignInButton />}
      {!guest && (
        <TextField label="Your name" value={name} onValue={setName} autoComplete="nickname" required />
      )}
      {!guest && <SharedCheckbox value={shared} onValue={setShared} />}
      <button class="primary">Join the game</button>
      {game.invited && guest && (
        <button
          type="button"
          onClick={() => send('Declining…', guest, (client) => client.cancelGame(game.id))}
        >
          Decline
        </button>
      )}
    </Form>
  );
}

function Playing({
  game: { id, turn, drawOffer, players, computer, moves, tournamentId },
  seated,
  send,
}: Props): VNode | null {
  const player = accountIn({ id }, turn && players[turn]) ?? seated[0];
  const recipient = accountIn({ id }, drawOffer && players[opponentOf(drawOffer)]);
  if (!player || !turn) return null;
  const canAbort = moves.length < 2 && !tournamentId;

  return (
    <>
      {recipient && (
        <div class="offer">
          <strong>
            {seated.length > 1 ? (
              <>
                <Name player={recipient} />, a draw?
              </>
            ) : (
              'A draw?'
            )}
          </strong>
          <button
            class="primary"
            onClick={() => send('Accepting the draw…', recipient, (client) => client.draw(id, 'accept'))}
          >
            Accept
          </button>
          <button
            onClick={() => send('Declining the draw…', recipient, (client) => client.draw(id, 'decline'))}
          >
            Decline
          </button>
        </div>
      )}
      <div class="row even">
        {canAbort && (
          <ConfirmButton
            label="Abort"
            question="Abort this game?"
            onConfirm={() => send('Aborting…', player, (client) => client.abortGame(id))}
          >
            <p>It is cancelled, and counts for nobody.</p>
          </ConfirmButton>
        )}
        {!recipient && !computer && (
          <button
            aria-disabled={drawOffer !== null}
            onClick={() => send('Offering a draw…', player, (client) => client.draw(id, 'offer'))}
          >
            {drawOffer ? 'Draw offered' : 'Offer a draw'}
          </button>
        )}
        <ConfirmButton
          key={player.id}
          label="Resign"
          question={`Resign as ${player.name}?`}
          onConfirm={() => send('Resigning…', player, (client) => client.resign(id))}
        >
          {canAbort && <p>Until both of you have moved, you can abort instead. That counts for nobody.</p>}
        </ConfirmButton>
      </div>
    </>
  );
}

function Ended({ game, seated, action }: Props): VNode | null {
  const player = seated.length === 1 ? seated[0] : undefined;
  const offer = useInvitations(player).received.find(({ rematchOf }) => rematchOf === game.id);

  async function rematch(): Promise<void> {
    let id = '';
    for (const account of seated) ({ id } = await clientOf(account).rematch(game.id));
    const guest = guestIn(game);
    if (guest) seatGuest(guest, [...new Set(seat.value?.gameIds).add(id)]);
    go(`games/${id}`);
  }

  if (game.tournamentId) return null;
  if (player && offer)
    return (
      <div class="offer">
        <strong>A rematch?</strong>
        <Answers account={player} game={offer} />
      </div>
    );

  const canAsk = game.result && seated.length > 0 && Object.values(game.players).every((each) => each?.name);
  return (
    <div class="row even">
      {canAsk && (
        <button class="primary" onClick={() => action.run('Asking for a rematch…', rematch)}>
          Rematch
        </button>
      )}
      {!canAsk && game.rematchId && (
        <a class="button" href={`#/games/${game.rematchId}`}>
          See the rematch
        </a>
      )}
      {game.status === 'cancelled' && game.rematchOf && (
        <a class="button" href={`#/games/${game.rematchOf}`}>
          Last game
        </a>
      )}
      <a class="button" href="#/">
        New game
      </a>
    </div>
  );
}
