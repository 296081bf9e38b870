import type { VNode } from 'preact';
import type { Registration, Tournament } from '#client';
import { mayActAs } from '../admin/admin.js';
import { clientOf, me } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Failure } from '../ui/states.js';
import { Name } from '../ui/words.js';
import { useRound, useStandings } from './reads.js';
import { takesEntries } from './stage.js';
import { resultText } from './wording.js';

/** Where the signed-in player stands with a tournament that is not over. */
export function OwnEntry({ tournament }: { tournament: Tournament }): VNode | null {
  const standings = useStandings(tournament, me.value?.id).value;
  const { run, error } = useAction();
  const { id, status, entry, venue } = tournament;
  const [account, mayEnter] = [me.value, entry === 'open' && takesEntries(tournament)];
  const standing = standings?.find(({ player }) => player.id === account?.id);

  if (!account)
    return mayEnter && !mayActAs('organiser') ? (
      <p class="note off-paper">
        To enter, <a href="#/account">sign in</a>.
      </p>
    ) : null;
  if (!standings || (!standing && !mayEnter)) return null;

  const client = clientOf(account);
  const enter = (): void => run('Entering…', () => client.enter(id).then(() => 'You have entered.'));
  const withdraw = (): void =>
    run('Withdrawing…', () => client.withdraw(id).then(() => 'You have withdrawn.'));

  return (
    <section class="card off-paper" aria-label="Your entry">
      <div class="card-head">
        {!standing && (
          <>
            <p>
              {status === 'open' ? 'Entry is open.' : 'You can still enter, and play from the next round.'}
            </p>
            <button class="primary" onClick={enter}>
              Enter
            </button>
          </>
        )}
        {standing?.withdrawn && <p>You are withdrawn. Only the organiser can take you back.</p>}
        {standing && !standing.withdrawn && (
          <>
            <p>
              {tournament.round > 0 ? (
                <OwnPairing tournament={tournament} account={account} />
              ) : (
                `You are entered.${venue === 'online' ? ' Keep Fourfold open, and it takes you to each game as it starts.' : ''}`
              )}
            </p>
            <ConfirmButton label="Withdraw" question="Withdraw from this tournament?" onConfirm={withdraw}>
              {status === 'running' && <p>Your results stand. Only the organiser can take you back.</p>}
            </ConfirmButton>
          </>
        )}
      </div>
      <Failure error={error} />
    </section>
  );
}

function OwnPairing({
  tournament,
  account,
}: {
  tournament: Tournament;
  account: Registration;
}): VNode | null {
  const { round } = tournament;
  const { value, isChanging } = useRound(tournament, round, account.id);
  if (!value || isChanging) return null;
  const [pairing] = value;
  if (!pairing) return <>You are not paired in round {round}.</>;
  if (!pairing.second) return <>You have a bye in round {round}.</>;

  const { first, second, finished, games } = pairing;
  const result = resultText(pairing);
  return (
    <>
      Your pairing in round {round}: <Name player={first} /> against <Name player={second} />
      {result && `, ${result}`}.{' '}
      {!finished && games.length > 0 && <a href={`#/games/${String(games.at(-1))}`}>Go to your game</a>}
    </>
  );
}
