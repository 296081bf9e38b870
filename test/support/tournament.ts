import { ADMIN, SYSTEM } from '#principal';
import { enter } from '../../libs/tournaments/src/domain/entries.js';
import { evolve } from '../../libs/tournaments/src/domain/evolve.js';
import { pairNextRound } from '../../libs/tournaments/src/domain/pairing/next-round.js';
import { nextRound, start } from '../../libs/tournaments/src/domain/rounds.js';
import { scoreGame } from '../../libs/tournaments/src/domain/scoring.js';
import { setResult } from '../../libs/tournaments/src/domain/set-result.js';
import { create } from '../../libs/tournaments/src/domain/settings.js';

// The vocabulary of the tournament's specs. Players are p1, p2 and so on, in the order of their seeds.

export const CUP = '0194f0a2-7c1e-7000-8000-5d1c0b6a9e42';

/** The time of every event. */
export const AT = '2026-05-04T18:00:00.000Z';

export const TERMS = {
  format: 'swiss',
  rounds: null,
  gamesPerPairing: 1,
  columns: 7,
  rows: 6,
  connect: 4,
  clock: null,
  rated: true,
  entry: 'open',
  venue: 'online',
  advance: 'auto',
  showUpSeconds: 300,
  breakSeconds: 0,
  countResults: false,
  openings: 'none',
};

export const players = (count) => Array.from({ length: count }, (_, index) => `p${index + 1}`);

function after(tournament, events) {
  return events.reduce(
    (state, event) => evolve(state, { ...event, version: (state?.version ?? 0) + 1, at: AT }),
    tournament,
  );
}

/** Applies each decision to what the one before it has left. */
export const then = (tournament, ...decisions) =>
  decisions.reduce((state, decide) => after(state, decide(state)), tournament);

export const open = (count, terms) =>
  then(after(undefined, create(CUP, { ...TERMS, ...terms })), (cup) => enter(cup, ADMIN, players(count)));

export const advance = (cup, by = SYSTEM) => nextRound(cup, by, pairNextRound(cup));

/** With its first round paired. */
export const running = (count, { rulesEdition, ...terms } = {}) =>
  then(open(count, terms), (cup) => start(cup, new Map(), rulesEdition), advance);

export const set =
  (pairing, score, forfeit = false) =>
  (cup) =>
    setResult(cup, pairing, { score, forfeit }, idsAt(cup));

const SCORES = { 1: [1, 0], '=': [0.5, 0.5], 2: [0, 1] };

/** Each character is a game: `1` or `2` for who won it, or `=`. */
export const setGames = (pairing, winners, rest) => (cup) =>
  setResult(
    cup,
    pairing,
    { games: [...winners].map((winner) => ({ score: SCORES[winner], forfeit: false })), ...rest },
    idsAt(cup),
  );

const idsAt =
  ({ version }) =>
  (place) =>
    `v${version}g${place}`;

/** The score is that of the pairing's first player and its second. */
export const scored = (pairing, game, score, rest) => (cup) =>
  scoreGame(cup, { pairing, game, gameVersion: 9, score, forfeit: false, ...rest });

export const lastRound = (cup) =>
  cup.pairings.at(-1).map(({ first, second }) => `${first}-${second ?? 'bye'}`);

/** Gives each undecided pairing of the last round the score that `scoreOf` says, and goes on to the next. */
export function playRound(cup, scoreOf = () => [1, 0]) {
  const undecided = cup.pairings.at(-1).filter(({ result }) => !result);
  return then(cup, ...undecided.map((pairing) => set(pairing.id, scoreOf(pairing))), advance);
}

export function playOut(cup, scoreOf) {
  while (cup.status === 'running') cup = playRound(cup, scoreOf);
  return cup;
}

export const higherSeedWins = ({ first, second }) =>
  Number(first.slice(1)) < Number(second.slice(1)) ? [1, 0] : [0, 1];

/** The code with which a decision refuses, or else its events. */
export function outcomeOf(decide, cup) {
  try {
    return decide(cup);
  } catch (refusal) {
    if (!refusal.code) throw refusal;
    return refusal.code;
  }
}
