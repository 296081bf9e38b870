import type { VNode } from 'preact';
import type { Tournament, TournamentStanding } from '#client';
import { nameText } from '#contract';
import { admin } from '../../admin/admin.js';
import { useAction } from '../../state/use-action.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { Failure } from '../../ui/states.js';
import { hasLeaverRule, LEAVER_RULE } from '../leaver-note.js';

interface Props {
  readonly tournament: Tournament;
  readonly standing: TournamentStanding;
}

export function EntryButton({ tournament, standing: { player, withdrawn } }: Props): VNode {
  const { id, status, rulesEdition, venue } = tournament;
  const { run, error } = useAction({ occasion: withdrawn });
  const name = nameText(player);

  async function withdraw(): Promise<string> {
    await admin().withdraw(id, player.id);
    return `${name} is withdrawn.`;
  }
  async function takeBack(): Promise<string> {
    await admin().enter(id, [player.id]);
    return `${name} is back in the tournament.`;
  }

  return (
    <div class="entry-button">
      {withdrawn ? (
        player.name && <button onClick={() => run(`Taking ${name} back…`, takeBack)}>Take back</button>
      ) : (
        <ConfirmButton
          label="Withdraw"
          question={`Withdraw ${name}?`}
          onConfirm={() => run(`Withdrawing ${name}…`, withdraw)}
        >
          {status === 'running' && (
            <p>
              {hasLeaverRule(tournament) ? LEAVER_RULE : 'Their results stand.'}{' '}
              {rulesEdition === 1
                ? 'So do the rounds that are paired already.'
                : `They forfeit what is left of their present pairing${venue === 'online' ? ', and a game that they are playing ends' : ''}.`}
            </p>
          )}
        </ConfirmButton>
      )}
      <Failure error={error} />
    </div>
  );
}
