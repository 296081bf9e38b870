import type { VNode } from 'preact';
import type { RankingRequest } from '#client';
import { me } from '../state/accounts.js';
import { route, setQuery } from '../state/route.js';
import { useRead } from '../state/use-read.js';
import { Checkbox } from '../ui/fields.js';
import { Name } from '../ui/words.js';
import { chosenView } from './chosen-view.js';

/** `shown` is the filter of the rows on the screen, once they have come. */
export function ProvisionalSwitch({ shown }: { shown?: RankingRequest }): VNode {
  const { provisional, around = me.value?.id } = route.value.query;
  const isIncluded = provisional === 'true';
  const areLeftOut = shown?.provisional === false;

  return (
    <>
      <Checkbox
        label="Include provisional ratings"
        value={isIncluded}
        onValue={(isWanted) => setQuery({ provisional: isWanted ? 'true' : undefined })}
      />
      {shown && !isIncluded && !areLeftOut && (
        <small class="muted">No rating here is established, so the provisional ones are listed.</small>
      )}
      <div class="loaded" role="status">
        {areLeftOut && around && <LeftOut filter={shown} idOrName={around} />}
      </div>
    </>
  );
}

/** Nothing, unless it is their provisional rating that keeps them off the list. */
function LeftOut({ filter, idOrName }: { filter: RankingRequest; idOrName: string }): VNode | null {
  const request = { ...filter, provisional: undefined, around: idOrName, limit: 1 };
  const { value, isChanging } = useRead(['ranking', 'sought', request], (client) => client.ranking(request));
  const standing = isChanging ? undefined : value?.items[0];
  if (!standing?.provisional) return null;

  const isMe = standing.player.id === me.value?.id;
  return (
    <p class="note">
      {isMe ? (
        'You are'
      ) : (
        <>
          <Name player={standing.player} /> is
        </>
      )}{' '}
      not listed, because {isMe ? 'your' : 'their'} rating of {standing.rating.toFixed(1)}{' '}
      {chosenView().pastDay ? 'was' : 'is'} still provisional. More rated games establish it.{' '}
      <button class="quiet" onClick={() => setQuery({ provisional: 'true', around: standing.player.id })}>
        {isMe ? 'Show me anyway' : 'Show them anyway'}
      </button>
    </p>
  );
}
