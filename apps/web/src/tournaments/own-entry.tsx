import type { VNode } from 'preact';
import type { Pairing, Tournament } from '#client';
import { mayActAs } from '../admin/admin.js';
import { clientOf, me } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Failure } from '../ui/states.js';
import { Name } from '../ui/words.js';
import { hasLeaverRule, LEAVER_RULE } from './leaver-note.js';
import { NextUp, OwnResult } from './own-pairing.js';
import { usePairings, useStandings } from './reads.js';
import { takesEntries } from './stage.js';

/** Where the signed-in player stands with a tournament that is not over. */
export function OwnEntry({ tournament }: { tournament: Tournament }): VNode | null {
  const standings = useStandings(tournament, me.value?.id).value;
  const { run, error } = useAction();
  const { id, status, entry } = tournament;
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
          <Entered tournament={tournament} playerId={account.id} onWithdraw={withdraw} />
        )}
      </div>
      <Failure error={error} />
    </section>
  );
}

interface EnteredProps {
  readonly tournament: Tournament;
  readonly playerId: string;
  readonly onWithdraw: () => void;
}

function Entered({ tournament, playerId, onWithdraw }: EnteredProps): VNode {
  const { status, venue, round, rulesEdition } = tournament;
  const pairings = usePairings(tournament, { player: playerId }).value;
  const last = pairings?.findLast(({ score }) => score);
  const open = pairings?.find((pairing) => pairing.round >= round && !pairing.finished);

  return (
    <>
      <div>
        {status === 'open' && (
          <p>
            You are entered.
            {venue === 'online' && ' Keep Fourfold open, and it takes you to each game as it starts.'}
          </p>
        )}
        {last && (
          <p>
            <OwnResult {...{ tournament, playerId }} pairing={last} />
          </p>
        )}
        {status === 'running' && pairings && (
          <p>
            <NextUp {...{ tournament, playerId, pairings }} />
          </p>
        )}
      </div>
      <ConfirmButton label="Withdraw" question="Withdraw from this tournament?" onConfirm={onWithdraw}>
        {open && rulesEdition > 1 && <Forfeit pairing={open} playerId={playerId} />}
        {status === 'running' && (
          <p>
            {hasLeaverRule(tournament) ? LEAVER_RULE : 'Your results stand.'} Only the organiser can take you
            back.
          </p>
        )}
      </ConfirmButton>
    </>
  );
}

function Forfeit({ pairing, playerId }: { pairing: Pairing; playerId: string }): VNode {
  const { round, first, second, results, games } = pairing;
  return (
    <strong>
      You forfeit {results.length > 0 && 'the rest of '}your pairing with{' '}
      <Name player={first.id === playerId ? second : first} /> in round {round}
      {games.length > results.length && ', and lose the game that has begun'}.
    </strong>
  );
}
