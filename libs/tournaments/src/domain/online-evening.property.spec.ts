import { it } from '@jest/globals';
import fc from 'fast-check';
import { ADMIN } from '#principal';
import { FORMATS, oneOf, ORGANISERS_STEPS, RESULTS, same } from '../../../../test/support/evening-model.js';
import { givenBy } from '../../../../test/support/logged-tournament.js';
import { OnlineEvening } from '../../../../test/support/online-evening.js';
import { sized } from '../../../../test/support/sized.js';
import { enter, withdraw } from './entries.js';
import { isFinished, resultsOf } from './results.js';
import { finish, takeBackRound } from './rounds.js';
import { setResult } from './set-result.js';
import { changeSettings } from './settings.js';
import { standingsOf } from './standings.js';

const BREAK = 15;
const [is, pick] = [fc.constant, fc.nat(40)];
const ENDINGS = ['first', 'second', 'draw', 'draw', 'first away', 'second away', 'both away', 'cancelled'];

const eveningsOf = (format) =>
  fc.record({
    field: fc.integer({ min: 2, max: 6 }),
    terms: fc.record({
      format: is(format),
      gamesPerPairing: fc.constantFrom(1, 2),
      advance: fc.constantFrom('auto', 'manual'),
      breakSeconds: fc.constantFrom(0, 0, BREAK),
    }),
    /** Otherwise reactions come when a step says so. */
    isPrompt: fc.boolean(),
    steps: fc.array(
      oneOf(
        [8, { does: is('end'), pick, how: fc.constantFrom(...ENDINGS) }],
        [3, { does: is('settle') }],
        [3, { does: is('react'), pick, isTwice: fc.boolean() }],
        [3, { does: is('void'), pick }],
        [2, { does: is('set'), pick, result: RESULTS, cascade: fc.boolean() }],
        ...ORGANISERS_STEPS,
        ...['move', 'wait', 'echo', 'stall', 'die', 'rest'].map((does) => [1, { does: is(does), pick }]),
      ),
      { maxLength: 60, size: 'max' },
    ),
  });

function end(evening, game, how) {
  const [first, second] = game.players;
  const points = {
    first: { [first]: 1 },
    second: { [second]: 1 },
    draw: { [first]: 0.5, [second]: 0.5 },
    'first away': { [second]: 1 },
    'second away': { [first]: 1 },
    'both away': {},
  };
  evening.end(game, points[how], how.endsWith('away'));
}

function take(evening, { does, pick, how, isTwice, result, cascade }) {
  const { cup, inbox } = evening;
  const some = (items) => (items.length > 0 ? [items[pick % items.length]] : []);
  const ended = [...evening.games.values()].filter(({ points }) => points);
  const set = ({ id }) =>
    evening.organise((now) => setResult(now, id, givenBy({ ...result, cascade }), String));

  const steps = {
    end: () => some(evening.live()).forEach((game) => end(evening, game, how)),
    move: () => some(evening.live()).forEach((game) => (game.haveBothMoved = true)),
    void: () => some(ended).forEach((game) => evening.change(game, { isVoided: !game.isVoided })),
    wait: () => evening.wait(BREAK),
    settle: () => evening.settle(),
    react: () =>
      some(inbox).forEach((react) => (isTwice ? react() : inbox.splice(inbox.indexOf(react), 1)[0]())),
    echo: () => some(ended).forEach((game) => evening.carryLate(game)),
    // Another node has read the tournament, and acts on that much later.
    stall() {
      const agenda = evening.agenda();
      inbox.push(() => (evening.work(agenda), evening.keepGames()));
    },
    die: () => evening.work(evening.agenda(), true),

    set: () => some(cup.pairings.at(-1) ?? []).forEach(set),
    correct: () => some(cup.pairings.flat()).forEach(set),
    withdraw: () => evening.organise((now) => withdraw(now, ADMIN, some(cup.entries)[0].playerId)),
    enter() {
      const gone = cup.entries.filter(({ withdrawn }) => withdrawn).map(({ playerId }) => playerId);
      evening.organise((now) => enter(now, ADMIN, some([...gone, 'late'])));
    },
    takeBack: () => evening.organise(takeBackRound),
    nextRound: () => evening.log.pair(ADMIN),
    rest: () => evening.organise(pick % 2 ? finish : (now) => changeSettings(now, { breakSeconds: 0 })),
  };
  steps[does]();
}

const totalOf = (results) => [0, 1].map((seat) => results.reduce((sum, { score }) => sum + score[seat], 0));
const gamesOf = ({ games }, { id }) => [...games.values()].filter(({ pairing }) => pairing === id);
const isLost = ({ isLive, points, isVoided }) => !isLive && (!points || isVoided);

/** From the games themselves, for a pairing that no total, withdrawal or void has touched. */
function recount(evening, pairing) {
  const { format, gamesPerPairing } = evening.cup.terms;
  const results = (pairing.result?.games ?? []).map(({ score }) => ({ score }));
  const isLevel = ([first, second]) => first === second && results.at(-1).score.some(Boolean);
  const most = gamesPerPairing + (format === 'knockout' ? 3 : 0);

  while (results.length < gamesPerPairing || (results.length < most && isLevel(totalOf(results)))) {
    const game = gamesOf(evening, pairing).find((each) => each.game === results.length);
    if (!game || game.isLive) return { score: totalOf(results), isOver: false };
    if (isLost(game)) return undefined;
    results.push({ score: [pairing.first, pairing.second].map((player) => game.points[player] ?? 0) });
  }
  return { score: totalOf(results), isOver: true };
}

/** What must hold whenever nothing is owed. */
function check(evening) {
  const { terms, status, entries, breakEndsAt } = evening.cup;
  const [pairings, live] = [evening.cup.pairings.flat(), evening.live()];
  const open = pairings.filter((pairing) => !isFinished(terms, pairing));
  const playing = live.flatMap(({ players }) => players);

  same('The players of live games', playing, [...new Set(playing)]);
  const unwanted = live.filter(
    ({ pairing, players }) =>
      status !== 'running' ||
      !open.some(({ id }) => id === pairing) ||
      entries.some(({ playerId, withdrawn }) => withdrawn && players.includes(playerId)),
  );
  same('Live games that nobody wants', unwanted, []);

  const waitsForOrganiser = (pairing) =>
    terms.format === 'knockout' && pairing.games.some((game) => game?.score === null);
  const stuck = open.filter(
    (pairing) =>
      !breakEndsAt && !live.some((game) => game.pairing === pairing.id) && !waitsForOrganiser(pairing),
  );
  same('Pairings that wait for nothing', stuck, []);

  for (const pairing of pairings) {
    const counted =
      !pairing.forfeited && (!pairing.result || pairing.result.games) && recount(evening, pairing);
    const shown = { score: totalOf(resultsOf(pairing)), isOver: !open.includes(pairing) };
    if (counted) same(`Pairing ${pairing.id}`, shown, counted);
  }
}

function checkChampion({ cup }) {
  const champions = standingsOf(cup).filter(({ rank }) => rank === 1);
  // After the end, a voided game leaves its pairing to the organiser.
  const decided = cup.pairings.flat().filter((pairing) => isFinished(cup.terms, pairing));
  if (decided.length === cup.pairings.flat().length) same('Further champions', champions.slice(1), []);

  for (const { playerId } of champions) {
    const lost = decided.filter((pairing) => {
      const [seat, score] = [[pairing.first, pairing.second].indexOf(playerId), totalOf(resultsOf(pairing))];
      return seat >= 0 && (score[seat] < score[1 - seat] || score[seat] === 0);
    });
    same('The pairings that the champion has lost', lost, []);
  }
}

/** The players play. The organiser only asks for rounds, and decides what a lost game has left open in a knockout. */
function playOut(evening) {
  for (let turns = 0; turns < 100; turns++) {
    evening.wait(BREAK);
    evening.settle();
    check(evening);
    const { status, terms, pairings, breakEndsAt } = evening.cup;
    const open = pairings.flat().find((pairing) => !isFinished(terms, pairing));

    if (status === 'finished') return;
    if (evening.live().length > 0) for (const game of evening.live()) end(evening, game, ENDINGS[turns % 3]);
    else if (!open) evening.log.pair(ADMIN);
    else if (!breakEndsAt)
      evening.organise((cup) => setResult(cup, open.id, givenBy({ score: [0, 2], cascade: true }), String));
  }
  throw new Error('It cannot be finished.');
}

it.each(FORMATS)(
  'any evening of a %s online can be played out, whenever its news arrives',
  (format) => {
    fc.assert(
      fc.property(eveningsOf(format), ({ field, terms, isPrompt, steps }) => {
        const evening = new OnlineEvening(field, terms);
        for (const step of steps) {
          take(evening, step);
          if (isPrompt) evening.settle();
          if (isPrompt || step.does === 'settle') check(evening);
        }
        playOut(evening);
        if (format === 'knockout') checkChampion(evening);
      }),
      { numRuns: sized(500, 20_000) },
    );
  },
  sized(60_000, 600_000),
);
