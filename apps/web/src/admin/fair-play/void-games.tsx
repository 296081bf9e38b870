import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { newKey } from '#client';
import { chosenPeriod } from '../../state/chosen-period.js';
import { useRead } from '../../state/use-read.js';
import { Card } from '../../ui/page.js';
import { PeriodFields } from '../../ui/period-fields.js';
import { Empty, Loaded } from '../../ui/states.js';
import { ZoneNote } from '../../ui/zone-note.js';
import { admin } from '../admin.js';
import { PlayerById } from '../player-by-id.js';
import { ConfirmVoid } from './confirm-void.js';
import { readPreview, type Scope } from './void-preview.js';

export function VoidGames({ playerId, opponent }: Pick<Scope, 'playerId' | 'opponent'>): VNode {
  const scope = { playerId, opponent, ...chosenPeriod() };
  const [round, setRound] = useState(0);

  return (
    <Card title="Void games">
      <p>
        The finished games of <PlayerById id={playerId} /> against{' '}
        {opponent ? <PlayerById id={opponent} /> : 'anybody'}, rated or not.
      </p>
      <div class="row filters">
        <PeriodFields />
      </div>
      <ZoneNote />
      <Previewed
        key={JSON.stringify([scope, round])}
        scope={scope}
        previewAgain={() => setRound(round + 1)}
      />
    </Card>
  );
}

/** A preview is read once, so that it never changes under the admin's eyes. */
function Previewed({ scope, previewAgain }: { scope: Scope; previewAgain: () => void }): VNode {
  const [id] = useState(newKey);
  const read = useRead(['admin', 'preview', id], (client) => readPreview(admin(client), scope), {
    isFinal: true,
  });

  return (
    <Loaded read={read}>
      {(preview) =>
        preview.games.length > 0 ? (
          <ConfirmVoid preview={preview} idempotencyKey={id} previewAgain={previewAgain} />
        ) : (
          <Empty title="No game to void">None finished in this period, or all are voided already.</Empty>
        )
      }
    </Loaded>
  );
}
