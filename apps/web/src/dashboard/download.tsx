import type { VNode } from 'preact';
import type { RankingRequest } from '#client';
import { reader } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { csvDialect, saveFile } from '../ui/save-file.js';
import { Failure } from '../ui/states.js';
import { counted } from '../ui/words.js';
import { readListing } from './read-listing.js';

/** Fetched and not linked, since in a closed club it takes a token. */
export function Download({ request }: { request: RankingRequest }): VNode {
  const { run, error } = useAction({ changes: 'nothing' });

  async function download(): Promise<string> {
    let caveat = '';
    const onStale = (events: number): void =>
      void (caveat = ` It is out of date: it lacks the last ${counted(events, 'event')}.`);
    const client = reader.value.withOptions({ timeoutMs: 120_000, onStale });
    const { filter } =
      request.provisional === false ? await readListing(client, request) : { filter: request };
    saveFile('ranking.csv', await client.rankingCsv({ ...filter, dialect: csvDialect() }));
    return `Downloaded ranking.csv.${caveat}`;
  }
  return (
    <div class="stack">
      <button onClick={() => run('Preparing the file…', download)}>Download CSV</button>
      <Failure error={error} />
    </div>
  );
}
