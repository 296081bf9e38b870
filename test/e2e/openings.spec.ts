import { beforeAll, describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { isBalanced } from '#contest';
import { importedFrom, verified } from '../support/admin.js';
import { recomputeChain } from '../support/chain.js';
import { eventually } from '../support/eventually.js';
import { proven } from '../support/proven.js';
import { refusal, startService } from '../support/service.js';

let service;

beforeAll(async () => {
  service = await startService();
});

describe('a recorded game with given discs', () => {
  let record, game;

  beforeAll(async () => {
    const [ola, jan] = [await service.register(), await service.register()];
    record = { first: ola.id, second: jan.id, moves: [1, 2, 1, 2, 1, 2, 1], openingDiscs: 3 };
    game = await service.admin.recordGame(record);
  });

  it('says how many there are, also in its proof and as CSV', async () => {
    const [header, row] = (await (await fetch(`${service.url}/v1/games?format=csv`)).text()).split('\r\n');

    expect([game, await proven(service.admin, game)]).toMatchObject([
      { openingDiscs: 3 },
      { openingDiscs: 3 },
    ]);
    expect(row.split(',')[header.split(',').indexOf('openingDiscs')]).toBe('3');
  });

  it('has none of them judged, or counted as a choice of first column', async () => {
    const { moves } = await (await service.register()).analysis(game.id);

    expect(moves.map(({ given }) => given)).toEqual([true, true, true, ...Array(4).fill(undefined)]);
    expect(moves.filter(({ outcomeBefore }) => outcomeBefore).map(({ move }) => move)).toEqual([4, 5, 6, 7]);
    expect((await service.anyone.report()).openings).toEqual([]);
  });

  it.each([8, -1, 1.5])('cannot have %d of 7', async (openingDiscs) => {
    await expect(service.admin.recordGame({ ...record, openingDiscs })).rejects.toThrow(/^openingDiscs must/);
  });

  it('may come in a batch, and be corrected', async () => {
    const { items } = await service.admin.recordGames([{ ...record, reference: 'one' }]);

    expect(await service.anyone.game(items[0].id)).toMatchObject({ openingDiscs: 3 });
    expect(await service.admin.correctGame(items[0].id, { openingDiscs: 2 })).toMatchObject({
      openingDiscs: 2,
    });
    expect(await verified(service.admin)).toMatchObject({ ok: true });
  });
});

describe('an online tournament with balanced openings', () => {
  const TERMS = { name: 'Cup', format: 'round-robin', openings: 'balanced', gamesPerPairing: 10 };
  const clock = { initialSeconds: 60, incrementSeconds: 60, maxSeconds: 60 };

  async function started(count, terms) {
    const players = [];
    while (players.length < count) players.push(await service.register());
    const { id } = await service.admin.createTournament({ ...TERMS, clock, ...terms });
    await service.admin.enter(
      id,
      players.map((player) => player.id),
    );
    await service.admin.startTournament(id);
    return { id, players };
  }

  /** One disc in it wins nothing. */
  const quietColumn = ({ board }) => board.at(-1).indexOf('.') + 1;

  const gamesOf = async (tournament, status) =>
    (await service.anyone.games({ tournament, status, limit: 100 })).items;

  it('is refused where they cannot be given, also by a change', async () => {
    const { id } = await service.admin.createTournament(TERMS);

    await expect(service.admin.createTournament({ ...TERMS, gamesPerPairing: 1 })).rejects.toThrow(
      /^openings can be/,
    );
    await expect(service.admin.changeTournament(id, { rows: 7 })).rejects.toThrow(/^openings can be/);
    expect(await service.admin.changeTournament(id, { rows: 7, openings: 'none' })).toMatchObject({
      openings: 'none',
    });
  });

  it('is played to its end, though a player stays away', async () => {
    const { id, players } = await started(3, { showUpSeconds: 3 });
    const [ola, jan, absent] = players;

    // Ola resigns once both have a disc of their own.
    while ((await service.anyone.tournament(id)).status === 'running')
      for (const game of await gamesOf(id, 'playing')) {
        const mover = players.find((player) => player.id === game.players[game.turn].id);
        const hasAbsent = Object.values(game.players).some((player) => player.id === absent.id);
        if (mover === absent) await Promise.all([ola.me(), jan.me(), sleep(100)]);
        else if (hasAbsent || game.moves.length < game.openingDiscs + 2)
          await mover.dropDisc(game.id, quietColumn(game));
        else await ola.resign(game.id);
      }

    expect((await service.anyone.standings(id)).items).toMatchObject([
      { player: { id: jan.id }, score: 10 },
      { player: { id: ola.id }, score: 0 },
      { player: { id: absent.id }, withdrawn: true },
    ]);
    const { items: pairings } = await service.anyone.pairings(id);
    const { games: ids } = pairings.find(({ second, forfeit }) => second && !forfeit);
    const played = await Promise.all(ids.map((gameId) => service.anyone.game(gameId)));
    const openings = played.map(({ moves, openingDiscs }) => moves.slice(0, openingDiscs));
    expect(openings.every(isBalanced)).toBe(true);
    expect(openings.map(String).map((opening, _, all) => all.indexOf(opening))).toEqual([
      0, 0, 2, 2, 4, 4, 6, 6, 8, 8,
    ]);
    expect(played[0].players.red).toEqual(played[1].players.green);
    expect((await gamesOf(id)).filter(({ rated }) => !rated)).toMatchObject([
      { result: { reason: 'timeout' } },
      { result: { reason: 'timeout' } },
    ]);

    const [game] = played;
    const discs = (await service.admin.audit(game.id)).items.filter(({ type }) => type === 'DiscDropped');
    expect(discs.map(({ actor, thinkingMs }) => [actor === 'system', thinkingMs === null])).toEqual(
      game.moves.map((_, index) => Array(2).fill(index < game.openingDiscs)),
    );
    const { criticalMoves, games: judged } = await service.admin.playerFairPlay(jan.id, { games: 2 });
    expect([judged.length, criticalMoves <= 2]).toEqual([2, true]);
    expect(await service.anyone.replay(game.id, { move: 2 })).toMatchObject({ openingDiscs: 2, turn: null });
    expect(await proven(service.admin, game)).toMatchObject({ openingDiscs: game.openingDiscs, clock });
    expect(await verified(service.admin)).toMatchObject({ ok: true });
    expect(await verified((await importedFrom(service.admin)).admin)).toMatchObject({ ok: true });
  });

  it('waits for the red player to be seen, if green was to move first and stayed away', async () => {
    let cup, game;
    while (game?.turn !== 'green') {
      if (cup) await service.admin.cancelTournament(cup.id);
      cup = await started(2, { showUpSeconds: 2 });
      [game] = await gamesOf(cup.id);
    }
    const [red, green] = ['red', 'green'].map((color) =>
      cup.players.find(({ id }) => id === game.players[color].id),
    );

    await eventually(async () => expect(await refusal(green.dropDisc(game.id, 99))).toBe('409 game-over'));
    expect(await red.game(game.id)).toMatchObject({ status: 'playing' });

    await eventually(async () =>
      expect(await service.anyone.game(game.id)).toMatchObject({ rated: false, result: { winner: 'red' } }),
    );
    expect(await service.admin.playerFairPlay(red.id)).toMatchObject({ games: [], thinkingMs: null });
  });

  it('fails verify if a game began from another opening than its round has', async () => {
    const { id, players } = await started(2, { gamesPerPairing: 4 });
    await players[0].resign((await gamesOf(id))[0].id);
    await eventually(async () => expect(await gamesOf(id)).toHaveLength(2));

    service = await service.restart(async ({ database }) => {
      await database.query('ALTER TABLE events DISABLE TRIGGER append_only');
      await database.query(
        `UPDATE events SET data = jsonb_set(data, '{openings}', jsonb_build_array(data #> '{openings,1}', data #> '{openings,0}'))
          WHERE stream = $1 AND type = 'RoundPaired'`,
        [`tournament-${id}`],
      );
      await recomputeChain(database);
    });

    const { findings } = await verified(service.admin);
    expect(findings.filter(({ layer }) => layer === 'rules')).toMatchObject([
      { message: expect.stringContaining('did not begin from the opening that its round has') },
    ]);
  });
});
