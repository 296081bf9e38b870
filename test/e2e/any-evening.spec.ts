import { beforeAll, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { verified } from '../support/admin.js';
import { eveningsOf, FORMATS, PLAYERS, runEvening } from '../support/evening-model.js';
import { eventually } from '../support/eventually.js';
import { startService } from '../support/service.js';
import { sized } from '../support/sized.js';

let service;

beforeAll(async () => {
  service = await startService();
});

const codeOf = (reply) =>
  reply.then(
    () => undefined,
    (error) => (error.problem ? error.code : Promise.reject(error)),
  );

async function read(id, moment) {
  const query = { limit: 100, ...moment };
  const pages = await Promise.all([service.anyone.pairings(id, query), service.anyone.standings(id, query)]);
  return { pairings: pages[0].items, standings: pages[1].items };
}

function shownBy({ status, isHeld }, { pairings, standings }) {
  return {
    status,
    isHeld,
    pairings: pairings.map((pairing) => ({
      ...pairing,
      first: pairing.first.id,
      second: pairing.second?.id ?? null,
      winner: pairing.finished ? (pairing[pairing.winner]?.id ?? null) : null,
    })),
    table: standings.map(({ rank, player, score, wins, draws, losses, withdrawn }) => ({
      ...{ rank, player: player.id },
      ...{ score, wins, draws, losses, withdrawn },
    })),
  };
}

async function deskFor({ field, terms: { rounds, ...terms } }) {
  const { admin, anyone, register } = service;
  const players = (await Promise.all(Array.from({ length: PLAYERS }, () => register()))).map(({ id }) => id);
  const settings = { ...terms, ...(rounds && { rounds }), venue: 'board', countResults: true };
  const { id } = await admin.createTournament({ name: 'Cup', ...settings });
  await admin.enter(id, players.slice(0, field));
  await admin.startTournament(id);
  /** By position in the log: what was read then. */
  const past = new Map();

  return {
    id,
    players,
    past,
    setResult: (pairing, result) => codeOf(admin.setResult(id, pairing, result)),
    withdraw: (player) => codeOf(admin.withdraw(id, player)),
    enter: (player) => codeOf(admin.enter(id, [player])),
    takeBack: () => codeOf(admin.takeBackRound(id)),
    nextRound: () => codeOf(admin.nextRound(id)),
    finish: () => codeOf(admin.finishTournament(id)),
    change: (changes) => codeOf(admin.changeTournament(id, changes)),

    // What follows a withdrawal can come after its reply.
    check: (compare) =>
      eventually(async () => {
        const { position } = await admin.head();
        const [tournament, tables] = await Promise.all([anyone.tournament(id), read(id)]);
        const paper = compare(shownBy(tournament, tables));
        if ((await admin.head()).position === position) past.set(position, tables);
        return paper;
      }),
  };
}

it.each(FORMATS)(
  'any evening of a %s goes as it does on paper, and so do the ranking and its past tables',
  (format) =>
    fc.assert(
      fc.asyncProperty(eveningsOf(format, 25), async (evening) => {
        const desk = await deskFor(evening);
        const paper = await runEvening(evening, desk);

        for (const player of paper.players)
          expect(await service.anyone.playerStats(player)).toMatchObject(paper.rankedOf(player));
        expect(desk.past.size).toBeGreaterThan(0);
        for (const [position, tables] of desk.past) expect(await read(desk.id, { position })).toEqual(tables);
      }),
      // A failure waits for the service, so it is not shrunk. The same model runs on the domain alone, and shrinks there.
      { numRuns: sized(5, 100), endOnFailure: true },
    ),
  sized(120_000, 600_000),
);

it('and verify passes on them all', async () => {
  expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [] });
});
