import { expect, it } from '@jest/globals';
import { createHash } from 'node:crypto';
import { SCHEMAS } from './app.module.js';

// A database that has run a migration never runs it again, so an edit would leave it behind without a word.
// To change the schema, add a migration, and add its digest here.
const RELEASED = {
  CreateEventLog1798156800000: '2f9ca7f86cc3bdf8',
  CreateCheckpoints1798156801000: '38a32e4185ad0081',
  CreatePlayers1798156802000: 'ca33c93ba2f3da29',
  CreateGames1798156803000: 'ac5447eaeb9824a2',
  CreateRankings1798156804000: '509fb9885138f9a3',
  CreateReporting1798156805000: '621af814e0a915b4',
  AddDeadlines1798156806000: 'aa53432934823196',
  AddComputerTurns1798156807000: '8aa2c77c79cc91f3',
  CreateReactors1798156808000: 'ef72118ee454eb7b',
  AddRequireEvents1798156809000: '181fcd36bd4af42d',
  AddRefusals1798156810000: 'f800e7fff49a9ad1',
  CreateSeeks1798156811000: '9cfb6e5c6cac94e6',
  AddNameSearch1798156812000: 'ea7acc7ea77ccc9c',
  AddEndings1798156813000: '17d70160e02d16cd',
  CreateTexts1798156814000: '186f7c48eea68a54',
  AddHistory1798156815000: '9ef8a2f40c019fbd',
  AddRequireRows1798156816000: '8d88915cb2c01c03',
  IndexAdminsEvents1798156817000: '60f25f90380b5e61',
  CreateCredentials1798156818000: '54383be434715912',
  AddTournamentIds1798156819000: 'e2fbd04e3790ff3a',
  CreateTournaments1798156820000: 'c4b860a7e4dee32b',
  CreateWebhooks1798156821000: '7dab2d8f1bc11f07',
  CreateTiles1798156822000: 'c77e6d8df6be8e1d',
  IndexEventsByBlock1798156823000: '9e1ec5873d55a998',
  AddAppendBatch1798156824000: '933cac09c5a66034',
  ShortenAppendBatch1798156825000: 'b38b5c356204023b',
  RequireHistory1798156825500: 'd4bd1e41ddd74b93',
  HashCheckpoints1798156826000: '39547d8f8af650da',
  HashWebhookCheckpoints1798156826100: '83c736eacc5a1ff6',
  AddWebhookFormats1798156863000: '74105640d87cdc15',
  RenameHeartbeat1798156826200: 'c7532a187a866571',
  CreateAppend1798156827000: 'e38da29c30b331a7',
  CreatePendingShutOuts1798156835000: '906aee770e4ebc4e',
  EraseNotesWithPlayers1798156834000: '6a53f09fd2529123',
  IndexCards1798156836000: '1b03cbef0e3c0d24',
  CreateDevices1798156837000: '177d1a8c9eb61129',
  FoldRankings1798156840000: '99ef14b54f5076e6',
  ReportMerges1798156846000: 'a746af60264a58df',
  ReportMoves1798156872000: 'a5c53aab891577ee',
  ReportPairings1798156873000: 'ed33e0109a9bb448',
  CreatePresence1798156850000: 'fe94184ff5e31e3e',
  AddRoundsDue1798156847000: '53de234d62f0eca4',
  FileTournamentNotes1798156848000: '5997761164229d7f',
  IdentifyRatedRows1798156874000: '97a8b6e1f8e52b1f',
  AddMerges1798156845000: '9159a31897489025',
  AddReferences1798156868000: 'a1ee1fdf4c64d666',
  ReportGroups1798156864000: 'bc79b35cfe3aae44',
  ReportSeasons1798156865000: 'aa253228c6638a59',
  LockTitles1798156866000: '57b722e11dcab674',
  RankBotsApart1798156857000: 'b1aadd699bec0775',
  AddBots1798156856000: 'f400c10ff6b6d6c2',
};

async function digestOf(Migration) {
  const sql = [];
  await new Migration().up({ query: async (statement) => sql.push(statement) });
  return createHash('sha256').update(sql.join(';').replace(/\s+/g, ' ')).digest('hex').slice(0, 16);
}

it('runs the same SQL in every migration that has been released', async () => {
  const migrations = SCHEMAS.flatMap((schema) => schema.migrations);

  expect(
    Object.fromEntries(
      await Promise.all(migrations.map(async (Migration) => [Migration.name, await digestOf(Migration)])),
    ),
  ).toEqual(RELEASED);
});
