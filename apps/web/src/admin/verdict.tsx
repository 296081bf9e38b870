import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ChangedGame, Game, VoidReason, Winner } from '#client';
import { CorrectionLinks } from '../game/correction-links.js';
import { noteGame } from '../game/use-game.js';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Select } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Failure } from '../ui/states.js';
import { FORMER_PLAYER, termsText } from '../ui/words.js';
import { admin, mayActAs } from './admin.js';
import { NoteField } from './notes.js';
import { ReasonSelect } from './reason-select.js';
import { CorrectButton } from './record/correct-button.js';

interface Props {
  readonly game: Game;
  readonly send: (doing: string, command: () => Promise<ChangedGame>, done: string) => void;
}

export function Verdict({ game }: { game: Game }): VNode {
  // Not the version: a move must not hide why a live game could not be ended.
  const { run, error } = useAction({ occasion: game.finishedAt ? game.version : game.status });
  const send: Props['send'] = (doing, command, done) =>
    run(doing, async () => {
      noteGame(await command());
      return done;
    });

  return (
    <Card
      title="Result"
      actions={game.voided && <span class="badge bad">{game.correctedBy ? 'Corrected' : 'Voided'}</span>}
    >
      <p role="status">{game.message}</p>
      <small class="muted">{termsText(game)}</small>
      <CorrectionLinks game={game} base="admin/games" />
      <Failure error={error} />
      {mayActAs('organiser') && (
        <>
          {game.status === 'playing' && <Adjudicate game={game} send={send} />}
          {(game.status === 'playing' || game.status === 'waiting') && <Cancel game={game} send={send} />}
          {game.recorded && !game.correctedBy && <Correct game={game} />}
          {game.result && !game.voided && <Void game={game} send={send} />}
          {game.voided && !game.correctedBy && (
            <button
              onClick={() =>
                send('Restoring the result…', () => admin().unvoidGame(game.id), 'The result counts again.')
              }
            >
              Restore the result
            </button>
          )}
        </>
      )}
    </Card>
  );
}

function Correct({ game }: { game: Game }): VNode | null {
  if (!game.tournamentId) return game.voided ? null : <CorrectButton game={game} />;
  return (
    <p>
      To correct this game, set its pairing’s result in{' '}
      <a href={`#/tournaments/${game.tournamentId}`}>its tournament</a>. Voiding it only takes it out of the
      ranking.
    </p>
  );
}

function Adjudicate({ game: { id, players }, send }: Props): VNode {
  const [winner, setWinner] = useState<Winner>('draw');
  const [note, setNote] = useState<string>();
  const wins = (['red', 'green'] as const).map(
    (color) => [color, `A win for ${color}: ${players[color]?.name ?? FORMER_PLAYER}`] as const,
  );

  return (
    <ConfirmButton
      label="Adjudicate"
      question="End this game with a result?"
      onConfirm={() =>
        send('Adjudicating…', () => admin().adjudicate(id, winner, { note }), 'The game is adjudicated.')
      }
    >
      <Select<Winner>
        label="Outcome"
        value={winner}
        onValue={setWinner}
        options={[...wins, ['draw', 'A draw']]}
      />
      <NoteField value={note} onValue={setNote} />
    </ConfirmButton>
  );
}

function Cancel({ game: { id }, send }: Props): VNode {
  const [note, setNote] = useState<string>();
  return (
    <ConfirmButton
      label="End with no result"
      question="End this game with no result?"
      onConfirm={() =>
        send('Cancelling the game…', () => admin().cancelGame(id, { note }), 'The game is cancelled.')
      }
    >
      <p>It is cancelled, and counts for nobody.</p>
      <NoteField value={note} onValue={setNote} />
    </ConfirmButton>
  );
}

function Void({ game: { id }, send }: Props): VNode {
  const [reason, setReason] = useState<VoidReason>();
  const [note, setNote] = useState<string>();
  return (
    <ConfirmButton
      label="Void the game"
      question="Take this game out of the ranking?"
      isReady={reason !== undefined}
      onConfirm={() =>
        reason &&
        send('Voiding the game…', () => admin().voidGame(id, reason, { note }), 'The game is voided.')
      }
    >
      <ReasonSelect value={reason} onValue={setReason} />
      <NoteField value={note} onValue={setNote} />
    </ConfirmButton>
  );
}
