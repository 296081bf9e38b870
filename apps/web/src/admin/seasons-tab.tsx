import type { VNode } from 'preact';
import { ConnectionError, type Season } from '#client';
import { seasonExists, useSeasons } from '../state/seasons.js';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Card } from '../ui/page.js';
import { SeasonText } from '../ui/season-text.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { admin } from './admin.js';
import { NewSeason } from './new-season.js';

export function SeasonsTab(): VNode {
  return (
    <>
      <NewSeason />
      <Card title="Seasons">
        <Loaded read={useSeasons()}>
          {(seasons) =>
            seasons.length > 0 ? (
              <ul class="entries" aria-label="Seasons">
                {seasons.map((season) => (
                  <Entry key={season.id} season={season} />
                ))}
              </ul>
            ) : (
              <Empty title="No seasons yet">
                A season is a name for a period, with a ranking of its own.
              </Empty>
            )
          }
        </Loaded>
      </Card>
    </>
  );
}

function Entry({ season }: { season: Season }): VNode {
  const { id, name } = season;
  const { run, error } = useAction();

  async function remove(): Promise<string> {
    await admin()
      .deleteSeason(id)
      .catch(async (failure: unknown) => {
        // Only the reply may have been lost, and an error would vanish with this entry.
        if (!(failure instanceof ConnectionError) || (await seasonExists(id))) throw failure;
      });
    return `The season ${name} is deleted.`;
  }
  return (
    <li class="stack">
      <div class="card-head">
        <div>
          <a href={`#/ranking?season=${id}`}>
            <bdi>{name}</bdi>
          </a>
          <p class="muted">
            <SeasonText season={season} />
          </p>
        </div>
        <ConfirmButton
          label="Delete"
          question={`Delete the season ${name}?`}
          onConfirm={() => run(`Deleting ${name}…`, remove)}
        >
          <p>No result changes. Links to its ranking stop working.</p>
        </ConfirmButton>
      </div>
      <Failure error={error} />
    </li>
  );
}
