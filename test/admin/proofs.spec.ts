import { beforeAll, describe, expect, it } from '@jest/globals';
import canonicalize from 'canonicalize';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { importedFrom } from '../support/admin.js';
import { recomputeChain } from '../support/chain.js';
import { cleanUpAfterEachTest } from '../support/cleanup.js';
import { doEverything } from '../support/club.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, allPages, FIRST_WINS, refusal, startService } from '../support/service.js';

cleanUpAfterEachTest();

const SIGNING = { FOURFOLD_SIGNING_KEY: 'a secret of more than 32 characters' };
const OTHER_KEY = { FOURFOLD_SIGNING_KEY: 'another secret, of 32 characters' };

// The tree as docs/proofs.md describes it, sharing no code with the product.
const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
const leafOf = ({ position, hash, ...event }) =>
  sha256(Buffer.of(0), sha256(Buffer.from(canonicalize(event))));
function rootOf(leaves) {
  if (leaves.length < 2) return leaves[0] ?? sha256();
  const split = 2 ** Math.floor(Math.log2(leaves.length - 1));
  return sha256(Buffer.of(1), rootOf(leaves.slice(0, split)), rootOf(leaves.slice(split)));
}

function saved(contents) {
  const file = join(temporaryDirectory(), 'saved');
  writeFileSync(
    file,
    typeof contents === 'string' || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents),
  );
  return file;
}

const check = (proof, key, ...args) =>
  command(['check-proof', saved(proof), '--key', key, ...args], {}).ended;
const asAdmin = ({ url }, ...args) =>
  command([...args, '--url', url], { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN }).ended;
const refused = (stderr) => ({ code: 1, stdout: '', stderr: `${stderr}\n` });

/** With a game at positions 3 to 12, and then enough events to fill two tiles. */
async function startClub() {
  const service = await startService(SIGNING);
  const players = [await service.register('Ola'), await service.register('Jan')];
  const game = await service.play(...players, FIRST_WINS);
  const early = await service.anyone.checkpoint();
  // Each is registered and given a card, which makes 600 events in all.
  await service.admin.enrol(Array.from({ length: 294 }, (_, index) => `Pupil ${index}`));
  return { ...service, players, game, early, key: await service.anyone.checkpointKey() };
}

/** As the owner of the database could. */
const tampered = (club, sql, { cover = true } = {}) =>
  club.restart(async ({ database }) => {
    await database.query('ALTER TABLE events DISABLE TRIGGER append_only');
    await database.query(sql);
    if (cover) await recomputeChain(database);
  });

describe('an honest club', () => {
  let club, proof;

  beforeAll(async () => {
    club = await startClub();
    proof = await club.anyone.proof(club.game.id);
  });

  it('signs the root of the tree of its events’ digests, as text', async () => {
    const log = (await allPages((page) => club.admin.events(page), 500)).flat();
    const [name] = club.key.split('+');

    const { headers, body } = await club.request('GET /v1/checkpoint');

    expect(headers['content-type']).toBe('text/plain; charset=utf-8');
    expect(body.split('\n')).toEqual([
      name,
      '600',
      rootOf(log.map(leafOf)).toString('base64'),
      '',
      expect.stringMatching(`^— ${name} .{92}$`),
      '',
    ]);
    expect(proof.checkpoint).toBe(body);
    expect(proof.events.map(({ position, event }) => ({ position, ...event }))).toEqual(
      log.slice(2, 12).map(({ hash, ...event }) => event),
    );
  });

  it('has its proof checked with no server, and the game drawn', async () => {
    const [ola, jan] = club.players;

    expect(await check(proof, club.key)).toEqual({
      code: 0,
      stderr: '',
      stdout: `Game ${club.game.id}
| . . . . . . . |
| . . . . . . . |
| R . . . . . . |
| R G . . . . . |
| R G . . . . . |
| R G . . . . . |
  1 2 3 4 5 6 7
${ola.id} (red) dropped a disc in column 1. ${ola.id} (red) wins with 4 in a line.
Red is player ${ola.id}, and green is player ${jan.id}. It was finished at ${club.game.finishedAt}.
The proof holds: its 10 events follow the rules, and are among the 600 that ${club.key.split('+')[0]} signed.
It cannot show whether the game was voided after its last event here.
`,
    });
  });

  it.each([
    ['laid out, with CRLF and a byte-order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['by a shell that misread its dash', (text) => text.replace('—', 'ΓÇö')],
    ['in UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('has a proof that holds when it is saved %s', async (_, save) => {
    const { code, stdout } = await check(save(JSON.stringify(proof, null, 2)), `${club.key}\n`, '--json');

    expect([code, JSON.parse(stdout)]).toMatchObject([
      0,
      { size: 600, game: { id: club.game.id, board: club.game.board } },
    ]);
  });

  it('has a proof that fails with a changed move, a missing event or another key', async () => {
    const { events } = proof;
    const move = { ...events[2], event: { ...events[2].event, data: { color: 'red', column: 5, row: 1 } } };
    const otherKey = await (await startService(OTHER_KEY)).anyone.checkpointKey();

    expect([
      await check({ ...proof, events: events.with(2, move) }, club.key),
      await check({ ...proof, events: events.toSpliced(4, 1) }, club.key),
      await check({ ...proof, events: events.slice(0, -1) }, club.key),
      await check({ ...proof, events: events.slice(0, -2) }, club.key),
      await check({ ...proof, checkpoint: proof.checkpoint.replace('\n600\n', '\n601\n') }, club.key),
      await check(proof, otherKey),
      await check({ ...proof, events: [...events, events[9]] }, club.key),
    ]).toEqual(
      [
        'The event at position 5 is not in the signed log as it stands here.',
        'Event 5 of the game is missing.',
        'Event 10 of the game is missing: the rules follow with GameWon.',
        'Its events end before the game has a result.',
        'Its checkpoint is not signed by that key.',
        'Its checkpoint is not signed by that key.',
        'Event 10 of the game is there twice.',
      ].map((why) => refused(`The proof does not hold. ${why}`)),
    );
  });

  it('says what is wrong with a file that is no proof, or a key that is none', async () => {
    const noProof = refused(
      'The file is not a proof: it must be the JSON of GET /v1/games/{id}/proof, whole and unchanged.',
    );
    const [first] = proof.events;

    for (const contents of [
      '',
      'null',
      JSON.stringify(proof).slice(0, -9),
      { ...proof, events: [] },
      { ...proof, checkpoint: 'hello' },
      { ...proof, events: [null] },
      { ...proof, events: [{ ...first, hashes: [7] }] },
      { ...proof, events: [{ ...first, event: null }] },
    ])
      expect(await check(contents, club.key)).toEqual(noProof);
    expect(await check((await club.request('GET /v1/games/x/proof')).body, club.key)).toEqual(
      refused('The file is not a proof, but an error: There is no game with that id. Check the id.'),
    );
    expect(await check(proof, 'hello')).toEqual({
      ...refused('--key must be a verifier key, as GET /v1/checkpoint/key gives it.'),
      code: 2,
    });
    expect(await command(['check-proof', 'nowhere.json', '--key', club.key], {}).ended).toEqual(
      refused('Cannot read nowhere.json: no such file or directory.'),
    );
  });

  it('proves a game by its link, unless the server answers with another game’s proof', async () => {
    const byLink = (url, id) =>
      command(['check-proof', `${url}/#/games/${id}?move=2`, '--key', club.key], {}).ended;
    const other = '00000000-0000-4000-8000-000000000000';
    const liar = createServer((_, reply) =>
      reply.setHeader('content-type', 'application/json').end(JSON.stringify(proof)),
    );
    await once(liar.listen(0, '127.0.0.1'), 'listening');

    expect(await byLink(club.url, club.game.id.toUpperCase())).toEqual(await check(proof, club.key));
    expect(await byLink(club.url, other)).toEqual(refused('There is no game with that id. Check the id.'));
    expect(await byLink(`http://127.0.0.1:${liar.address().port}`, other)).toEqual(
      refused(`The server sent the proof of another game, ${club.game.id}.`),
    );
    liar.close();
  });

  it('proves that it has only grown since a checkpoint that was kept', async () => {
    const { stdout } = await check(proof, club.key, '--checkpoint', saved(club.early), '--url', club.url);

    expect(stdout).toContain(
      'The checkpoint that you kept is of the same log, and has each of these events.\n',
    );
    expect(
      (await asAdmin(club, 'verify', '--checkpoint', saved(club.early.replaceAll('\n', '\r\n')))).code,
    ).toBe(0);
    const keyFile = saved(club.key);
    expect(await asAdmin(club, 'verify', '--checkpoint', keyFile)).toEqual(
      refused(
        `${keyFile} is not a checkpoint. It must be the text of GET /v1/checkpoint, whole and unchanged.`,
      ),
    );
  });

  it('says which of a game’s events a kept checkpoint is too early to vouch for', async () => {
    const other = await startService(SIGNING);
    const [ola, jan] = [await other.register(), await other.register()];
    const { id } = await other.play(ola, jan, [4, 4]);
    const flags = ['--checkpoint', saved(await other.anyone.checkpoint()), '--url', other.url];
    await ola.resign(id);
    const late = await other.anyone.proof(id);

    expect((await check(late, club.key, ...flags)).stdout).toContain(
      'The checkpoint that you kept is of the same log, but has only 4 of these 5 events. It does not vouch for the rest.\n',
    );
    expect(JSON.parse((await check(late, club.key, ...flags, '--json')).stdout).kept).toEqual({
      size: 6,
      events: 4,
    });
    expect((await asAdmin(other, 'verify', flags[0], flags[1])).stdout).toContain(
      'The log begins with that of the checkpoint.\n',
    );
    expect((await check(late, club.key, flags[0], flags[1])).stderr).toBe(
      '--checkpoint needs the club’s server, to prove that both are of one log. Name it with --url.\n',
    );
  });

  it('refuses sizes that it never had, and games that have no result', async () => {
    const other = await startService(SIGNING);
    const live = await other.play(await other.register(), await other.register(), [4]);
    const detailOf = async (query) =>
      (await club.request(`GET /v1/checkpoint/consistency?${query}`)).body.detail;

    expect(await club.anyone.consistency(600, 600)).toEqual({ hashes: [] });
    expect(await club.anyone.consistency(0, 600)).toEqual({ hashes: [] });
    expect([await detailOf('from=1&to=601'), await detailOf('from=9&to=8')]).toEqual([
      'to is beyond the size of the log, 600.',
      'from must not be greater than to.',
    ]);
    expect([await refusal(other.anyone.proof(live.id)), await refusal(club.anyone.proof(live.id))]).toEqual([
      '409 game-not-finished',
      '404 game-not-found',
    ]);
  });

  it('signs the same after an import', async () => {
    expect(await (await importedFrom(club.admin, SIGNING)).anyone.checkpoint()).toBe(proof.checkpoint);
  });
});

it('proves every kind of finished game', async () => {
  const service = await startService(SIGNING);
  const { admin, anyone } = service;
  const { ola, jan, live } = await doEverything(service);
  await admin.adjudicate(live.id, 'draw');
  await admin.recordGame({ first: ola.id, second: jan.id, moves: FIRST_WINS });
  const alone = await ola.resign((await ola.createGame({ computer: 'easy' })).id);
  await ola.resign((await ola.rematch(alone.id)).id);
  await ola.rematch(live.id);
  await jan.resign((await jan.rematch(live.id)).id);
  const { id } = await admin.createTournament({ name: 'Cup', format: 'knockout' });
  await admin.enter(id, [ola.id, jan.id]);
  await admin.startTournament(id);
  await eventually(async () => ola.resign((await anyone.pairings(id)).items[0].games[0]));

  const [key, { items: games }] = [await anyone.checkpointKey(), await anyone.games({ status: 'finished' })];
  expect(games).toHaveLength(12);
  for (const { id, board, result, voided, rated } of games) {
    const { stdout, stderr } = await check(await anyone.proof(id), key, '--json');
    expect(stderr || JSON.parse(stdout).game).toMatchObject({ id, board, result, voided, rated });
  }
});

describe('a dishonest club', () => {
  it('cannot prove a game that breaks the rules, though it signs it', async () => {
    const club = await startClub();

    const { anyone } = await tampered(
      club,
      `UPDATE events SET data = data || '{"winner": "green"}' WHERE position = 12`,
    );

    expect((await check(await anyone.proof(club.game.id), club.key)).stderr).toMatch(
      /^The proof does not hold. Event 10 of the game breaks the rules. The rules give GameWon .*"winner":"red"/,
    );
  });

  it('is found out by a kept checkpoint, once it has rewritten its log within the rules', async () => {
    const honest = await startClub();
    const kept = saved(honest.early);

    const club = await tampered(
      honest,
      `UPDATE events SET request_id = gen_random_uuid() WHERE position = 1`,
    );

    const proof = await club.anyone.proof(honest.game.id);
    expect([(await check(proof, honest.key)).code, (await asAdmin(club, 'verify')).code]).toEqual([0, 0]);
    expect(await check(proof, honest.key, '--checkpoint', kept, '--url', club.url)).toEqual(
      refused(
        'The proof does not hold. Its log of 600 events and your checkpoint of 12 are not one history.',
      ),
    );
    expect(await asAdmin(club, 'verify', '--checkpoint', kept)).toMatchObject({
      code: 1,
      stdout:
        'The first 12 events do not have the root of the checkpoint: one of them has changed, or it is of another log.\n',
    });
  });

  it('is found out by a kept checkpoint, once it has cut its log', async () => {
    const honest = await startClub();
    const kept = saved(await honest.anyone.checkpoint());

    const club = await tampered(honest, 'DELETE FROM events WHERE position > 500');

    expect((await asAdmin(club, 'verify', '--checkpoint', kept)).stdout).toBe(
      'The log ends at position 500, and the checkpoint has 600 events.\n',
    );
  });
});

describe('damage', () => {
  it('to an event keeps the log from being signed', async () => {
    const club = await startClub();

    const { anyone } = await tampered(club, `UPDATE events SET actor = 'system' WHERE position = 300`, {
      cover: false,
    });

    await expect(anyone.checkpoint()).rejects.toThrow('The log is damaged at position 300');
  });

  it.each([
    [
      'hashes',
      `UPDATE tiles SET hashes = overlay(hashes PLACING '\\x00000000' FROM 1) WHERE index = 0`,
      'Tile 0 of level 0 of the tree does not come from the log.',
    ],
    [
      'root',
      `UPDATE tiles SET root = sha256('') WHERE index = 1`,
      'Tile 1 of level 0 of the tree does not come from the log.',
    ],
    ['place', `UPDATE tiles SET index = 2 WHERE index = 1`, 'The tree has a tile beyond the end of the log.'],
  ])('to a tile’s %s is found by verify, and mended by a rebuild', async (_, sql, finding) => {
    const honest = await startClub();
    const proof = await honest.anyone.proof(honest.game.id);

    const club = await honest.restart(({ database }) => database.query(sql));

    expect(await asAdmin(club, 'verify')).toEqual({
      code: 1,
      stdout: `${finding}\n`,
      stderr: 'Verify failed, with 1 finding. To mend it: fourfold rebuild tree\n',
    });
    expect((await asAdmin(club, 'rebuild', 'tree')).code).toBe(0);
    expect(await club.anyone.proof(honest.game.id)).toEqual(proof);
    expect((await asAdmin(club, 'verify')).code).toBe(0);
  });
});

it('has a signing key without being given one only on the embedded database, which keeps it', async () => {
  const service = await startService();
  const { directory } = service.location;
  if (!directory) {
    expect(await refusal(service.anyone.checkpoint())).toBe('404 no-signing-key');
    return;
  }

  const [key, file] = [await service.anyone.checkpointKey(), join(directory, 'signing-key')];
  const moved = await startService({ FOURFOLD_SIGNING_KEY: readFileSync(file, 'utf8') });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect([
    await (await service.restart()).anyone.checkpointKey(),
    await moved.anyone.checkpointKey(),
  ]).toEqual([key, key]);
});

it('sends no admin token to the club whose proof it checks', async () => {
  const club = await startClub();
  const tokens = [];
  const closed = createServer(({ headers }, response) => {
    tokens.push(headers.authorization);
    response.writeHead(401, { 'content-type': 'application/problem+json' });
    response.end(JSON.stringify({ status: 401, code: 'unauthenticated', detail: 'Members only.' }));
  });
  await once(closed.listen(0, '127.0.0.1'), 'listening');
  const flags = [
    '--key',
    club.key,
    '--checkpoint',
    saved(club.early),
    '--url',
    `http://127.0.0.1:${closed.address().port}`,
  ];
  const environment = { FOURFOLD_ADMIN_TOKEN: 'of-another-club', FOURFOLD_DATA_DIR: temporaryDirectory() };

  const { code } = await command(
    ['check-proof', saved(await club.anyone.proof(club.game.id)), ...flags],
    environment,
  ).ended;

  closed.close().closeAllConnections();
  expect([code, new Set(tokens)]).toEqual([1, new Set([undefined])]);
});
