import type { VNode } from 'preact';
import { type Game, isProblem, type PlayerRef, type Registration } from '#client';
import { noteGame } from '../game/use-game.js';
import { clientOf } from '../state/accounts.js';
import { warning } from '../state/notices.js';
import { go } from '../state/route.js';
import { stored } from '../state/stored.js';
import { useAction } from '../state/use-action.js';
import { isRefusal, useRead } from '../state/use-read.js';
import '../styles/invitations.css';
import { Failure } from '../ui/states.js';
import { Name, termsText } from '../ui/words.js';
import { Declines } from './declines.js';
import { isShown } from './is-shown.js';

const MAX_BANNERS = 2;
const MAX_READ = 50;

/** Invitations that are left for later. They are still listed under Play. */
export const postponed = stored<string[]>('localStorage', 'postponed-invitations', []);

const inviterOf = ({ players }: Game): PlayerRef | null => players.red ?? players.green;

/** The newest waiting games that a player is invited to, or has invited somebody to. */
export function useInvitations(account: Registration | undefined): { received: Game[]; sent?: Game[] } {
  const { value } = useRead(
    ['invitations', account?.id],
    (client) =>
      client
        .withOptions({ token: account?.token })
        .games({ player: account?.id, status: 'waiting', limit: MAX_READ }),
    { enabled: account !== undefined },
  );
  return {
    received: value?.items.filter(({ invited }) => invited && invited.id === account?.id) ?? [],
    sent: value?.items.filter(({ invited }) => invited && invited.id !== account?.id),
  };
}

/** One banner for each inviter. Anybody can invite, so only a rematch interrupts a player who `isPlaying` on this page. */
export function InvitationAlerts({
  account,
  isPlaying,
}: {
  account: Registration;
  isPlaying: boolean;
}): VNode {
  const { received, sent } = useInvitations(account);
  const open = received.filter(
    ({ id, rematchOf }) => !postponed.value.includes(id) && !isShown(id) && !isShown(rematchOf),
  );
  const due = [
    ...open.filter((game) => game.rematchOf),
    ...open.filter((game) => !game.rematchOf && !isPlaying),
  ];
  const allFromInviter = (game: Game): Game[] =>
    due.filter((other) => inviterOf(other)?.id === inviterOf(game)?.id);

  function postpone(game: Game): void {
    postponed.value = [...postponed.value, ...allFromInviter(game).map(({ id }) => id)].slice(-2 * MAX_READ);
  }

  return (
    <>
      {due
        .filter((game) => allFromInviter(game)[0] === game)
        .slice(0, MAX_BANNERS)
        .map((game) => (
          <div key={game.id} class="banner invitation">
            <p>
              <Name player={inviterOf(game)} />{' '}
              {game.rematchOf ? 'offers a rematch' : `invites you to play on ${termsText(game)}`}.
            </p>
            <Answers account={account} game={game} />
            <button class="quiet" onClick={() => postpone(game)}>
              Later
            </button>
          </div>
        ))}
      {sent && <Declines account={account} waiting={sent} />}
    </>
  );
}

/** Accept and Decline, for a waiting game to which this player is invited. */
export function Answers({ account, game }: { account: Registration; game: Game }): VNode {
  const { run, error } = useAction();
  const what = game.rematchOf ? 'rematch' : 'invitation';

  async function accept(): Promise<void> {
    noteGame(await clientOf(account).joinGame(game.id));
    go(`games/${game.id}`);
  }
  async function decline(): Promise<string> {
    noteGame(await clientOf(account).cancelGame(game.id));
    return `You declined the ${what}.`;
  }
  /** These buttons may go with a refusal, so it is not shown beside them. */
  function explain(failure: unknown): void {
    if (!isRefusal(failure)) throw failure;
    if (isProblem(failure, 'game-full', 'game-started')) go(`games/${game.id}`);
    else if (isProblem(failure, 'game-over')) warning.value = `The ${what} no longer stands.`;
    else warning.value = (failure as Error).message;
  }

  return (
    <>
      <button class="primary" onClick={() => run(`Accepting the ${what}…`, () => accept().catch(explain))}>
        Accept
      </button>
      <button onClick={() => run(`Declining the ${what}…`, () => decline().catch(explain))}>Decline</button>
      <Failure error={error} />
    </>
  );
}
