import { beforeAll, describe, expect, it } from '@jest/globals';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newToken } from '#client';
import { TokenStore } from '../../apps/cli/src/token-store.js';
import { atEnd } from '../support/cleanup.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { fourfold, fromRoot } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { refusal, startService } from '../support/service.js';
import { agent, LEFTMOST, processesWith, submissions } from '../support/submissions.js';

/** It logs what it is told, and while there is a file `hold`, it does not answer in a game with one disc. */
const LOGGER = `import json, os, sys, time
folder = os.path.dirname(__file__)
for line in sys.stdin:
    told = dict(json.loads(line), pid=os.getpid(), env=dict(os.environ))
    with open(folder + '/log', 'a') as log: log.write(json.dumps(told) + '\\n')
    while len(told['moves']) == 1 and os.path.exists(folder + '/hold'): time.sleep(0.02)
    print(told['board'][0].index('.') + 1, flush=True)
`;

let service;
let ola;
beforeAll(async () => {
  service = await startService();
  ola = await service.register('Ola');
});

const agentFile = (text = agent(LEFTMOST), name = 'mine.py') => join(submissions({ [name]: text }), name);

function logger({ isHeld = false } = {}) {
  const folder = submissions({ 'logger.txt': LOGGER, log: '', ...(isHeld && { hold: '' }) });
  const lines = () => readFileSync(join(folder, 'log'), 'utf8').split('\n').slice(0, -1);
  return {
    program: `Logger=exec python3 ${folder}/logger.txt`,
    told: ({ id }) => lines().flatMap((line) => (JSON.parse(line).game === id ? JSON.parse(line) : [])),
    release: () => rmSync(join(folder, 'hold')),
  };
}

const run = (args, env) =>
  command(['bot', ...args], {
    PATH: process.env.PATH,
    FOURFOLD_URL: service.url,
    FOURFOLD_DATA_DIR: temporaryDirectory(),
    ...env,
  });

/** A bot with an account of its own, once it is ready. */
async function startBot(args, env) {
  const account = await service.registerBot();
  const bot = run(args, { FOURFOLD_TOKEN: account.token, ...env });
  atEnd(() => bot.signal('SIGINT'));
  await bot.prints(/is ready/);
  return { ...bot, account, id: account.id };
}

async function until(player, { id }, isReached) {
  for await (const { game } of player.watchGame(id)) if (isReached(game)) return game;
}

const joined = (game, player = ola) => until(player, game, ({ status }) => status !== 'waiting');
const discs = (game, count, player = ola) => until(player, game, ({ moves }) => moves.length >= count);
const ended = (game) => until(ola, game, ({ finishedAt }) => finishedAt);

/** Ola invites the bot, and drops her first disc. */
async function opened(bot, settings, column = 7) {
  const { id } = await joined(await ola.createGame({ opponent: bot.id, ...settings }));
  return ola.dropDisc(id, column);
}

/** Plays the rightmost open column, without a thought. */
async function playOut(player, { id }) {
  for await (const { game } of player.watchGame(id)) {
    if (game.finishedAt) return game;
    if (game.players[game.turn]?.id === player.id)
      await player.dropDisc(id, 1 + game.board[0].lastIndexOf('.'));
  }
}

describe('fourfold bot', () => {
  it('accepts an invitation and a rematch, each with a process of its own while they last, and no token', async () => {
    const { program, told } = logger();
    const bot = await startBot([program, '--move-time', '20', '--spare-time', '5']);

    const [first, other] = [await opened(bot), await opened(bot, { columns: 5, rows: 4 }, 5)];
    await discs(other, 2);
    await playOut(ola, first);
    await playOut(ola, other);
    const rematch = await playOut(ola, await ola.rematch(first.id));

    expect(rematch).toMatchObject({ first: 'green', result: { winner: 'green', reason: 'line' } });
    expect(told(rematch)[0]).toMatchObject({ moves: [], turn: 'green', timeLeftMs: 25_000 });
    expect(told(other)[0]).toMatchObject({ columns: 5, rows: 4, connect: 4, moves: [5] });
    const pids = [first, other].map((game) => [...new Set(told(game).map(({ pid }) => pid))]);
    expect([pids.flat().length, new Set(pids.flat()).size]).toEqual([2, 2]);
    expect(JSON.stringify(told(first))).not.toContain(bot.account.token);
    await bot.prints(/(wins[^]*){3}/);
    expect(await bot.signal('SIGINT')).toMatchObject({ code: 0, stderr: '' });
  });

  it('thinks in turns, but not while a clock runs out, and drops a game that ends meanwhile', async () => {
    const { program, told, release } = logger({ isHeld: true });
    const bot = await startBot([program, '--concurrency', '1', '--move-time', '60']);
    const games = [{}, {}, { clock: { initialSeconds: 8 } }].map((settings) =>
      ola.createGame({ opponent: bot.id, ...settings }).then((game) => joined(game)),
    );
    const [slow, patient, timed] = await Promise.all(games);

    await ola.dropDisc(slow.id, 7);
    await eventually(() => expect(told(slow)).toHaveLength(1));
    await ola.dropDisc(patient.id, 7);
    await ola.dropDisc(timed.id, 7);
    await eventually(() => expect(told(timed)).toHaveLength(1));
    expect(told(patient)).toEqual([]);
    expect(told(timed)[0].timeLeftMs).toBeLessThan(7000);

    await ola.resign(slow.id);
    await ola.resign(timed.id);
    await eventually(() => expect(told(patient)).toHaveLength(1));
    await ola.draw(patient.id, 'offer');
    release();

    expect((await discs(patient, 2)).moves).toEqual([7, 1]);
    expect(told(patient)).toHaveLength(1);
    expect(await bot.signal('SIGINT')).toMatchObject({ code: 0, stderr: '' });
  });

  it('gives an agent a little less than a limit for each move', async () => {
    const bot = await startBot([
      agentFile(agent('assert 25 < config.actTimeout < 30', 'assert obs.remainingOverageTime < 1', LEFTMOST)),
    ]);
    const clock = { initialSeconds: 30, incrementSeconds: 30, maxSeconds: 30 };

    expect((await playOut(ola, await opened(bot, { clock }))).result.reason).toBe('line');
  });

  it('has at most 16 processes, keeps a further invitation waiting, and still moves in every game', async () => {
    const file = agentFile();
    const account = await service.registerBot();
    const games = [];
    while (games.length < 18) games.push(await service.play(ola, account, [7]));
    const invitation = await ola.createGame({ opponent: account.id });
    const bot = run([file], { FOURFOLD_TOKEN: account.token });
    atEnd(() => bot.signal('SIGINT'));

    for (const game of games) await discs(game, 2);
    expect(processesWith(file)).toHaveLength(16);
    expect((await ola.game(invitation.id)).status).toBe('waiting');

    for (const { id } of games.slice(0, 3)) await ola.resign(id);
    expect((await joined(invitation)).status).toBe('playing');
    expect((await bot.signal('SIGINT')).stdout).toMatch(/16 games are kept/);
    await eventually(() => expect(processesWith(file)).toEqual([]));
  });

  it('resigns when its program fails, says why, and plays on, however often it has hung', async () => {
    const file = agentFile(
      `import time\n${agent('if obs.board[-1]: time.sleep(60)', 'if obs.board[-2]: 1 / 0', LEFTMOST)}`,
    );
    const bot = await startBot([file, '--move-time', '0.5', '--spare-time', '0']);

    const lost = await Promise.all([7, 7, 7, 6].map(async (column) => ended(await opened(bot, {}, column))));
    const next = await discs(await opened(bot, {}, 5), 2);

    expect(lost.map(({ result }) => result)).toMatchObject(
      Array(4).fill({ winner: 'red', reason: 'resignation' }),
    );
    expect(next.moves).toEqual([5, 1]);
    const { stderr } = await bot.signal('SIGINT');
    expect(stderr).toContain(`mine: crash. It resigns game ${lost[3].id}, against Ola.`);
    expect(stderr).toMatch(/ZeroDivisionError[^]*It was green, after 6 /);
    expect(stderr).toMatch(/mine: timeout\. .*\n +It did not answer within 0.5 s/);
  });

  it('keeps a quick match on offer, on its terms, and withdraws it at Ctrl-C', async () => {
    const bot = await startBot([agentFile(), '--quick', '--columns', '8', '--clock', '1m+2']);
    const rival = await service.registerBot();
    const waiting = async () => (await ola.games({ status: 'waiting', player: bot.id })).items;

    const game = await rival.quickMatch({ columns: 8, clock: { initialSeconds: 60, incrementSeconds: 2 } });
    expect((await playOut(rival, game)).result).toMatchObject({ winner: 'red', reason: 'line' });
    await eventually(async () => expect(await waiting()).toHaveLength(1));

    expect(await bot.signal('SIGINT')).toMatchObject({ code: 0, stderr: '' });
    expect(await waiting()).toEqual([]);
  });

  it('starts no more quick matches with another bot than it can think about', async () => {
    const { program, release } = logger({ isHeld: true });
    const args = [program, '--quick', '--rows', '5', '--concurrency', '1', '--move-time', '60'];
    const [one] = await Promise.all([startBot(args), startBot(args)]);
    const statuses = async () => (await ola.games({ player: one.id })).items.map(({ status }) => status);

    await eventually(async () => expect(await statuses()).toEqual(['playing']));
    // Longer than it pauses between two offers.
    await sleep(1500);
    expect(await statuses()).toEqual(['playing']);
    release();

    await eventually(async () => expect((await statuses()).slice(-2)).toEqual(['finished', 'finished']));
  });

  it('plays a tournament against another', async () => {
    const { id } = await service.admin.createTournament({
      name: 'Cup',
      format: 'round-robin',
      gamesPerPairing: 2,
      clock: { initialSeconds: 600 },
      showUpSeconds: 60,
    });
    const { program, told } = logger();
    await Promise.all(
      [program, fromRoot('examples/bots/lines.py')].map((each) => startBot([each, '--tournament', id])),
    );
    await service.admin.startTournament(id);

    await eventually(async () => expect((await ola.tournament(id)).status).toBe('finished'));
    const { items } = await ola.games({ tournament: id });
    expect(items.map(({ result }) => result.reason)).toEqual(['line', 'line']);
    const [first, second] = told(items[0]).map(({ timeLeftMs }) => Math.ceil(timeLeftMs / 60_000));
    expect([first, second]).toEqual([1, 10]);
  });

  it('plays a move once when its reply is lost', async () => {
    const proxy = await startProxy(service.url);
    const bot = await startBot([agentFile(), '--url', proxy.url]);
    const loss = proxy.loseReplyTo('/moves');

    const game = await opened(bot);
    await loss;

    expect((await playOut(ola, game)).moves).toEqual([7, 1, 7, 1, 7, 1, 7]);
    expect(await bot.signal('SIGINT')).toMatchObject({ code: 0, stderr: '' });
  });

  it('registers once, and resumes after it is killed and after the server has been away', async () => {
    let own = await startService();
    const [file, FOURFOLD_DATA_DIR] = [agentFile(undefined, 'Zoë.py'), temporaryDirectory()];
    const start = () => fourfold(['bot', file, '--url', own.url], { FOURFOLD_DATA_DIR });
    const jan = await own.register('Jan');
    const first = start();
    await first.prints(/Zoë is ready/);
    expect(await jan.player('Zoë')).toMatchObject({ bot: true });
    expect(new TokenStore({ FOURFOLD_DATA_DIR }, own.url).all()).toEqual([]);
    const game = await joined(await jan.createGame({ opponent: 'Zoë', clock: { initialSeconds: 600 } }), jan);

    await first.kill('SIGKILL');
    await eventually(() => expect(processesWith(file)).toEqual([]));
    await jan.dropDisc(game.id, 7);
    const second = start();
    await discs(game, 2, jan);

    const noticed = () => eventually(() => expect(second.output.stderr).toMatch(/keeps trying/));
    own = await own.restart(noticed, { PORT: new URL(own.url).port });
    await eventually(() => jan.me());
    expect((await playOut(jan, game)).moves).toEqual([7, 1, 7, 1, 7, 1, 7]);

    await second.prints(/Jan \(red\) wins/);
    expect(await second.kill('SIGINT')).toMatchObject({ code: 0, stderr: expect.stringMatching(/is back/) });
    expect(processesWith(file)).toEqual([]);
  });

  it.each([
    ['its token is replaced', (id) => service.admin.replaceToken(id), /no longer takes the bot’s token/],
    ['it is suspended', (id) => service.admin.suspend(id), /is suspended/],
  ])('ends when %s', async (_, shutOut, message) => {
    const file = agentFile();
    const bot = await startBot([file]);

    await shutOut(bot.id);

    expect(await bot.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
    await eventually(() => expect(processesWith(file)).toEqual([]));
  });

  it.each([
    ['a syntax error', () => agentFile('def agent(:'), /syntax error[^]*line 1/],
    ['no agent', () => agentFile('x = 1'), /defines no function/],
    ['a command that is not there', () => 'Mine=no-such-command', /exited with 127[^]*not found/],
  ])('registers nothing for %s', async (_, program, message) => {
    const { code, stderr } = await run([program(), '--name', 'Unborn']).ended;

    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(await refusal(ola.player('Unborn'))).toBe('404 player-not-found');
  });

  it.each([
    ['a person’s token', () => [[], { FOURFOLD_TOKEN: ola.token }], 1, /Ola, who is a person/],
    ['an unknown token', () => [[], { FOURFOLD_TOKEN: newToken() }], 1, /does not know FOURFOLD_TOKEN/],
    ['what is no token', () => [[], { FOURFOLD_TOKEN: 'żeton' }], 2, /not a player’s token/],
    ['a name that is taken', () => [['--name', 'ola']], 1, /--name[^]*FOURFOLD_TOKEN/],
    ['an unknown tournament', () => [['--name', 'A', '--tournament', 'cup']], 1, /Cannot enter/],
    ['a board that is too large', () => [['--name', 'B', '--quick', '--rows', '9999']], 1, /rows/],
    ['a clock with no --quick', () => [['--clock', '90']], 2, /need --quick/],
  ])('refuses %s', async (_, given, code, message) => {
    const [args, env] = given();

    expect(await run([agentFile(), ...args], env).ended).toMatchObject({
      code,
      stderr: expect.stringMatching(message),
    });
  });

  it('refuses a folder of several programs', async () => {
    const { code, stderr } = await run([submissions({ 'a.py': '', 'b.py': '' })]).ended;

    expect([code, stderr]).toEqual([2, expect.stringMatching(/A bot is one program/)]);
  });
});
