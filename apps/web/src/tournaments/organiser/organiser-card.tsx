import type { VNode } from 'preact';
import type { Tournament } from '#client';
import { admin } from '../../admin/admin.js';
import { setQuery } from '../../state/route.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { Card } from '../../ui/page.js';
import { Failure } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { takesEntries } from '../stage.js';
import { EnterPlayers } from './enter-players.js';
import { type Attempts, useAttempt } from './use-attempt.js';
import { type Progress, useProgress } from './use-progress.js';

interface Props {
  readonly tournament: Tournament;
  readonly progress: Progress;
  readonly attempt: Attempts['attempt'];
}

/** For a tournament that is not over. */
export function OrganiserCard({ tournament }: { tournament: Tournament }): VNode {
  const { status, format, entries, round, warning } = tournament;
  const { attempt, error, retry } = useAttempt();
  const progress = useProgress(tournament);
  const props = { tournament, attempt };

  // The key closes a question about a round that is no longer the last.
  // Until an attempt is answered, one more press could take back the round before it.
  const actions = (
    <div class="row" key={round}>
      {status === 'open' && entries > 1 && <Start {...props} />}
      {progress?.canPair && <NextRound {...props} />}
      {progress?.canTakeBack && !retry && <TakeBack {...props} progress={progress} />}
      {progress?.canFinish && <Finish {...props} progress={progress} />}
      <CallOff {...props} progress={progress} />
    </div>
  );

  return (
    <div class="organiser off-paper">
      <Card title="Organise" actions={actions}>
        <Failure error={error} retry={retry} />
        {/* A round robin's is about finishing early, and waits for that question. */}
        {warning && format !== 'round-robin' && <p class="note">{warning}</p>}
        <p class="muted" role="status">
          {stateText(tournament, progress)}
        </p>
        {takesEntries(tournament) && <EnterPlayers tournament={tournament} />}
      </Card>
    </div>
  );
}

function stateText({ status, entries, round, isHeld }: Tournament, progress?: Progress): string {
  if (status === 'open')
    return entries > 1 ? 'Start when everybody is entered.' : 'It needs two players to start.';
  if (!progress) return '';
  if (progress.lacking > 0)
    return `Round ${round} lacks ${counted(progress.lacking, 'result')}. Set and correct results under Pairings.`;
  return isHeld
    ? `Round ${round + 1} waits for you. Correct any results and entries first.`
    : `Round ${round} has all its results.`;
}

/** Unless the organiser has gone elsewhere meanwhile. */
function showLatestRound(id: string): void {
  if (location.hash.toLowerCase().includes(id)) setQuery({ view: 'pairings', round: undefined });
}

function Start({ tournament: { id, entries, format, warning }, attempt }: Omit<Props, 'progress'>): VNode {
  const start = (): void =>
    attempt('Starting the tournament…', id, async (key) => {
      await admin().startTournament(id, key);
      showLatestRound(id);
      return 'The tournament has started.';
    });

  return (
    <ConfirmButton label="Start" question={`Start with ${counted(entries, 'player')}?`} onConfirm={start}>
      {warning && <p class="note">{warning}</p>}
      <p>
        Round 1 is paired at once, and most settings are then fixed.{' '}
        {format !== 'swiss' && 'Nobody can enter after that.'}
      </p>
    </ConfirmButton>
  );
}

function NextRound({ tournament: { id, round }, attempt }: Omit<Props, 'progress'>): VNode {
  const pair = (): void =>
    attempt('Pairing the next round…', round, async (key) => {
      const now = await admin().nextRound(id, key);
      showLatestRound(id);
      return now.status === 'finished' ? 'The tournament is finished.' : `Round ${now.round} is paired.`;
    });

  return (
    <button class="primary" onClick={pair}>
      Pair the next round
    </button>
  );
}

function TakeBack({ tournament: { id, round, venue }, progress, attempt }: Props): VNode {
  const takeBack = (): void =>
    attempt(`Taking back round ${round}…`, progress.pairings[0]?.id, async (key) => {
      await admin().takeBackRound(id, key);
      showLatestRound(id);
      return `Round ${round} is taken back.`;
    });

  return (
    <ConfirmButton
      label={`Take back round ${round}`}
      question={`Take back round ${round}?`}
      onConfirm={takeBack}
    >
      <p>
        Its pairings go, with their byes and forfeits.{' '}
        {venue === 'online' && 'Games that are being played are cancelled.'}
      </p>
      <p>
        You can then correct results and entries. Nothing is paired until you press “Pair the next round”.
      </p>
    </ConfirmButton>
  );
}

function Finish({
  tournament: { id, round, venue, warning },
  progress: { lastPlayed },
  attempt,
}: Props): VNode {
  const finish = (): void =>
    attempt('Finishing the tournament…', id, async (key) => {
      const now = await admin().finishTournament(id, key);
      return `The tournament is finished, after ${counted(now.round, 'round')}.`;
    });

  return (
    <ConfirmButton label="Finish now" question={`Finish after round ${lastPlayed}?`} onConfirm={finish}>
      <p>The standings after round {lastPlayed} decide the winner, and no more rounds can be played.</p>
      {warning && <p class="note">{warning}</p>}
      {lastPlayed < round && (
        <p>
          What is paired after it has no played result, and is dropped with its byes and forfeits.{' '}
          {venue === 'online' && 'Games that are being played are cancelled.'}
        </p>
      )}
    </ConfirmButton>
  );
}

function CallOff({
  tournament,
  progress,
  attempt,
}: Omit<Props, 'progress'> & { progress?: Progress }): VNode {
  const { id, format, round } = tournament;
  const cancel = (): void =>
    attempt('Cancelling the tournament…', id, async (key) => {
      await admin().cancelTournament(id, key);
      return 'The tournament is cancelled.';
    });

  return (
    <ConfirmButton label="Call it off" question="Cancel this tournament?" onConfirm={cancel}>
      <p>It ends with no winner, and cannot be taken up again.</p>
      {format !== 'knockout' && progress && progress.lastPlayed > 0 && (
        <p class="note">
          To end it with a winner, {!progress.canFinish && `set the missing results of round ${round}, and `}
          choose “Finish now” instead.
        </p>
      )}
    </ConfirmButton>
  );
}
