import { ADMIN, SYSTEM } from '#principal';
import { decideAgain } from '../../libs/tournaments/src/domain/decide-again.js';
import { enter } from '../../libs/tournaments/src/domain/entries.js';
import { evolve } from '../../libs/tournaments/src/domain/evolve.js';
import { pairNextRound } from '../../libs/tournaments/src/domain/pairing/next-round.js';
import { nextRound, start } from '../../libs/tournaments/src/domain/rounds.js';
import { describeEvent } from '../../libs/tournaments/src/domain/sentences.js';
import { create } from '../../libs/tournaments/src/domain/settings.js';
import { same } from './evening-model.js';
import { AT, CUP, players, TERMS } from './tournament.js';

/** A started tournament, each of whose events is decided again as it is stored, as verify would. */
export class LoggedTournament {
  at = AT;
  cup;

  constructor(field, terms, onEvent = () => undefined) {
    this.onEvent = onEvent;
    this.act(ADMIN, () => create(CUP, { ...TERMS, ...terms }));
    this.act(ADMIN, (cup) => enter(cup, ADMIN, players(field)));
    this.act(ADMIN, (cup) => start(cup, new Map()));
  }

  /** Returns the code of its refusal, if it is refused. */
  act(by, decide, pairings = []) {
    let events;
    try {
      events = decide(this.cup);
    } catch (refusal) {
      if (refusal.code) return refusal.code;
      throw refusal;
    }
    let owed = [];
    for (const event of JSON.parse(JSON.stringify(events))) {
      const stored = { ...event, version: (this.cup?.version ?? 0) + 1, at: this.at };
      if (owed.length === 0) owed = decideAgain(CUP, this.cup, stored, by, pairings);
      same('Decided again', owed.shift(), event);
      this.cup = evolve(this.cup, stored);
      if (/undefined|null|NaN/.test(describeEvent(stored, this.cup, 'Cup', String)))
        throw new Error(`The sentence for ${JSON.stringify(event)} has a gap.`);
      this.onEvent(event);
    }
    same('Events that verify would miss', owed, []);
  }

  /** Pairing is what takes the time, so a round is not paired a second time. */
  pair(by = SYSTEM) {
    const pairings = pairNextRound(this.cup);
    return this.act(by, (cup) => nextRound(cup, by, pairings), pairings);
  }
}

const POINTS = { first: [1, 0], draw: [0.5, 0.5], second: [0, 1] };

/** A request's body, as the domain takes it. */
export const givenBy = ({ games, score, forfeit = false, cascade }) =>
  games
    ? { games: games.map((game) => ({ score: POINTS[game.winner ?? game], forfeit })), cascade }
    : { score, forfeit, cascade };
