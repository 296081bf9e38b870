import type { VNode } from 'preact';
import type { Tournament, TournamentStanding } from '#client';
import { mayActAs } from '../admin/admin.js';
import { reader } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { EmbedSnippet } from '../ui/embed-snippet.js';
import { Card } from '../ui/page.js';
import { csvDialect, saveFile } from '../ui/save-file.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import type { Column } from '../ui/table.js';
import { LeaverNote } from './leaver-note.js';
import { LongTable } from './long-table.js';
import { EntryButton } from './organiser/entry-button.js';
import { useStandings } from './reads.js';
import { isOver } from './stage.js';
import { standingColumns, TIE_BREAKS } from './standing-columns.js';

export function StandingsCard({ tournament }: { tournament: Tournament }): VNode {
  const read = useStandings(tournament);
  const { run, error } = useAction({ changes: 'nothing' });
  const hasBegun = tournament.round > 0;
  const title = hasBegun ? 'Standings' : 'Players';
  const entry: Column<TournamentStanding> = {
    heading: 'Entry',
    class: 'off-paper',
    cell: (standing) => <EntryButton tournament={tournament} standing={standing} />,
  };
  const extras = mayActAs('organiser') && !isOver(tournament) ? [entry] : [];

  async function download(): Promise<string> {
    saveFile('standings.csv', await reader.value.standingsCsv(tournament.id, { dialect: csvDialect() }));
    return 'Downloaded standings.csv.';
  }

  return (
    <Card
      title={title}
      actions={hasBegun && <button onClick={() => run('Preparing the file…', download)}>Download CSV</button>}
    >
      <Failure error={error} />
      <Loaded read={read}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty title="Nobody has entered" />
          ) : (
            <LongTable
              label={title}
              columns={[...standingColumns(tournament, rows), ...extras]}
              rows={rows}
              keyOf={({ player }) => player.id}
              playersOf={({ player }) => [player]}
            />
          )
        }
      </Loaded>
      <LeaverNote tournament={tournament} standings={read.value} />
      {hasBegun && <TieBreaks tournament={tournament} />}
      <EmbedSnippet
        title="Standings"
        path={`v1/tournaments/${tournament.id}/standings`}
        hasEnded={tournament.status === 'finished' || tournament.status === 'cancelled'}
      />
    </Card>
  );
}

function TieBreaks({ tournament: { format } }: { tournament: Tournament }): VNode {
  if (format === 'knockout')
    return <small class="muted">Players are ranked by the round that they reached, and not by score.</small>;
  return (
    <div class="tie-breaks muted">
      <p>A win scores 1, and a draw ½. Equal scores are decided by these, in order:</p>
      <ol>
        {TIE_BREAKS[format].map(({ name, meaning }) => (
          <li key={name}>
            <strong>{name}.</strong> {meaning}
          </li>
        ))}
      </ol>
      <p>“Ahead on” names the one that puts a player above the next with the same score.</p>
    </div>
  );
}
