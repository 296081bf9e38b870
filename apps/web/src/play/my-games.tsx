import type { VNode } from 'preact';
import { type FourfoldClient, type Game, type GameStatus, isProblem, type Registration } from '#client';
import { allItems, nameText } from '#contract';
import { GameList } from '../game/game-list.js';
import { clientOf } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { useRead } from '../state/use-read.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { counted, Name } from '../ui/words.js';

/** Of each status, the newest this many are listed. */
const MAX_GAMES = 2000;

/** More invitations from one player fold into one line, which shows this many when it is opened. */
const UNFOLDED = { alone: 2, opened: 12 };

function readAll(
  client: FourfoldClient,
  { id: player, token }: Registration,
  status: GameStatus,
): Promise<Game[]> {
  // An unlocked console would read with its key, to which their unlisted games are not shown.
  return allItems(
    (cursor) => client.withToken(token).games({ player, status, limit: 200, cursor }),
    MAX_GAMES,
  );
}

export function MyGames({ account }: { account: Registration }): VNode {
  const read = useRead(['my-games', account.id], async (client) => {
    // In this order, a game that begins in between is in both, and not in neither.
    const [waiting, playing] = [
      await readAll(client, account, 'waiting'),
      await readAll(client, account, 'playing'),
    ];
    return [...playing, ...waiting.filter((game) => !playing.some(({ id }) => id === game.id))];
  });

  return (
    <Loaded read={read}>
      {(games) => {
        const byInviter = new Map<string | undefined, Game[]>();
        for (const game of games.filter(
          ({ status, invited }) => status === 'waiting' && invited?.id === account.id,
        )) {
          const inviterId = (game.players.red ?? game.players.green)?.id;
          byInviter.set(inviterId, [...(byInviter.get(inviterId) ?? []), game]);
        }
        const folds = [...byInviter].filter(([, invitations]) => invitations.length > UNFOLDED.alone);
        const folded = new Set(folds.flatMap(([, invitations]) => invitations));

        return games.length > 0 ? (
          <>
            {folds.map(([inviterId, invitations]) => (
              <Invitations key={inviterId} account={account} games={invitations} />
            ))}
            {games.length > folded.size && <GameList games={games.filter((game) => !folded.has(game))} />}
          </>
        ) : (
          <Empty title="No game under way">
            Invitations appear here as they come. Your finished games are on{' '}
            <a href={`#/players/${account.id}`}>your page</a>.
          </Empty>
        );
      }}
    </Loaded>
  );
}

function Invitations({ account, games }: { account: Registration; games: readonly Game[] }): VNode {
  const { run, error } = useAction();
  const inviter = games[0]?.players.red ?? games[0]?.players.green ?? null;
  const what = `${counted(games.length, 'invitation')} from ${nameText(inviter ?? { name: null })}`;

  async function declineAll(): Promise<string> {
    for (const { id } of games) {
      await clientOf(account)
        .cancelGame(id)
        .catch((failure: unknown) => {
          if (!isProblem(failure, 'game-over', 'game-started')) throw failure;
        });
    }
    return `Declined ${what}.`;
  }

  return (
    <div class="invitations">
      <details>
        <summary>
          {counted(games.length, 'invitation')} from <Name player={inviter} />
        </summary>
        <GameList games={games.slice(0, UNFOLDED.opened)} />
      </details>
      <ConfirmButton
        label="Decline all"
        question={`Decline ${what}?`}
        onConfirm={() => run(`Declining ${what}…`, declineAll)}
      />
      <Failure error={error} />
    </div>
  );
}
