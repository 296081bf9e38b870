import type { VNode } from 'preact';
import type { Tournament } from '#client';
import { admin } from '../../admin/admin.js';
import { setQuery } from '../../state/route.js';
import { useAction } from '../../state/use-action.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { Card } from '../../ui/page.js';
import { Failure } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { useRound } from '../reads.js';
import { takesEntries } from '../stage.js';
import { EnterPlayers } from './enter-players.js';

/** For a tournament that is not over. */
export function OrganiserCard({ tournament }: { tournament: Tournament }): VNode {
  const { id, status, format, entries, advance, round, rounds } = tournament;
  const { run, error } = useAction();

  async function start(): Promise<string> {
    await admin().startTournament(id);
    showLatestRound(id);
    return 'The tournament has started.';
  }
  async function nextRound(): Promise<string> {
    const now = await admin().nextRound(id);
    showLatestRound(id);
    return now.status === 'finished' ? 'The tournament is finished.' : `Round ${now.round} is paired.`;
  }
  async function cancel(): Promise<string> {
    await admin().cancelTournament(id);
    return 'The tournament is cancelled.';
  }

  const actions = (
    <div class="row">
      {status === 'open' && (
        <ConfirmButton
          label="Start"
          question={`Start with ${counted(entries, 'player')}?`}
          onConfirm={() => run('Starting the tournament…', start)}
        >
          <p>Round 1 is paired at once. {format !== 'swiss' && 'Nobody can enter after that.'}</p>
        </ConfirmButton>
      )}
      {status === 'running' && advance === 'manual' && round !== rounds && (
        <button class="primary" onClick={() => run('Pairing the next round…', nextRound)}>
          Pair the next round
        </button>
      )}
      <ConfirmButton
        label="Call it off"
        question="Cancel this tournament?"
        onConfirm={() => run('Cancelling the tournament…', cancel)}
      >
        <p>It ends with no winner, and cannot be taken up again.</p>
      </ConfirmButton>
    </div>
  );

  return (
    <div class="organiser off-paper">
      <Card title="Organise" actions={actions}>
        <Failure error={error} />
        {round > 0 && <Outstanding tournament={tournament} />}
        {takesEntries(tournament) && <EnterPlayers tournament={tournament} />}
      </Card>
    </div>
  );
}

/** Unless the organiser has gone elsewhere meanwhile. */
function showLatestRound(id: string): void {
  if (location.hash.toLowerCase().includes(id)) setQuery({ view: 'pairings', round: undefined });
}

function Outstanding({ tournament }: { tournament: Tournament }): VNode {
  const { value = [] } = useRound(tournament, tournament.round);
  const open = value.filter(({ finished }) => !finished).length;
  const round = value[0]?.round;
  return (
    <p class="muted" role="status">
      {round &&
        (open > 0
          ? `Round ${round} lacks ${counted(open, 'result')}. Set and correct results under Pairings.`
          : `Round ${round} has all its results.`)}
    </p>
  );
}
