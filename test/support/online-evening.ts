import { ADMIN, SYSTEM } from '#principal';
import { gamesToKnow, workOn } from '../../libs/tournaments/src/domain/agenda.js';
import { forfeitPairing } from '../../libs/tournaments/src/domain/forfeits.js';
import { canAdvance, endBreak } from '../../libs/tournaments/src/domain/rounds.js';
import { scoreGame } from '../../libs/tournaments/src/domain/scoring.js';
import { placeOfGame, seats } from '../../libs/tournaments/src/domain/tournament.js';
import { LoggedTournament } from './logged-tournament.js';

const WAKE_THE_DIRECTOR = ['RoundPaired', 'BreakEnded', 'RoundTakenBack', 'PairingsUndone'];

/**
 * The games, the director and the reactor of an online tournament, in memory. Nothing reacts until it is told to, so a test chooses
 * the order. It must do as director.ts and tournament.reactor.ts do.
 */
export class OnlineEvening {
  games = new Map();
  /** The reactions that are owed. */
  inbox = [];

  constructor(field, terms) {
    this.log = new LoggedTournament(field, terms, (event) => this.#notice(event));
    this.advance();
  }

  get cup() {
    return this.log.cup;
  }

  organise(decide) {
    return this.log.act(ADMIN, decide);
  }

  live() {
    return [...this.games.values()].filter(({ isLive }) => isLive);
  }

  /** `points` are by player. A game with none is cancelled. */
  end(game, points, forfeit = false) {
    if (game.isLive) this.change(game, { isLive: false, points, forfeit });
  }

  change(game, changes) {
    Object.assign(game, changes, { version: game.version + 1 });
    this.inbox.push(() => this.#carry(game));
  }

  #wordOf({ id, version: gameVersion, points, forfeit, isVoided, players }) {
    const place = placeOfGame(id);
    const inOrder = place.game % 2 === 0 ? players : players.toReversed();
    const score = points && !isVoided ? inOrder.map((player) => points[player] ?? 0) : null;
    const report = { ...place, gameVersion, score, forfeit: forfeit && score !== null };
    return () => this.log.act(SYSTEM, (cup) => scoreGame(cup, report));
  }

  /** Another node reads a game now, and carries it much later. It then looks at the game again. */
  carryLate(game) {
    const deliver = this.#wordOf(game);
    this.inbox.push(() => {
      deliver();
      this.#carry(game);
    });
  }

  #carry(game) {
    if (!game || game.isLive) return;
    this.#wordOf(game)();
    this.keepGames(({ id }) => id === game.pairing);
  }

  #resume(only) {
    this.keepGames(only);
    for (const id of gamesToKnow(this.cup, only)) this.#carry(this.games.get(id));
  }

  #notice({ type, data }) {
    const ofPairing = ({ id }) => id === data.pairing;
    if (type === 'ResultSet') this.inbox.push(() => this.#resume(ofPairing));
    if (type === 'PlayerEntered') this.inbox.push(() => this.#resume(seats(data.playerId)));
    if (type === 'PlayerWithdrawn') this.inbox.push(() => this.keepGames(seats(data.playerId)));
    if (WAKE_THE_DIRECTOR.includes(type)) this.inbox.push(() => this.keepGames());
  }

  agenda(only) {
    const started = gamesToKnow(this.cup, only).filter((id) => this.games.has(id));
    return workOn(this.cup, new Set(started), only);
  }

  keepGames(only) {
    for (let version; version !== this.cup.version;) {
      version = this.cup.version;
      this.work(this.agenda(only));
    }
  }

  /** A node that `dies` does so after it has called off a leaver's game. */
  work({ toCallOff, toStart, leaving }, dies = false) {
    for (const id of toCallOff) this.end(this.games.get(id));
    for (const { gameId: id, first, second } of toStart)
      if (!this.games.has(id))
        this.games.set(id, { id, ...placeOfGame(id), players: [first, second], isLive: true, version: 2 });

    for (const { pairing, leavers, gameId } of leaving) {
      const game = this.games.get(gameId);
      const stayer = game?.haveBothMoved && game.players.find((player) => !leavers.includes(player));
      if (game) this.end(game, stayer ? { [stayer]: 1 } : undefined);
      if (dies) return;
      if (!game?.points || game.isVoided) this.log.act(SYSTEM, (cup) => forfeitPairing(cup, pairing));
    }
  }

  advance() {
    while (canAdvance(this.cup, SYSTEM)) this.log.pair();
    this.log.act(SYSTEM, (cup) => endBreak(cup, Date.parse(this.log.at)));
  }

  wait(seconds) {
    this.log.at = new Date(Date.parse(this.log.at) + 1000 * seconds).toISOString();
  }

  /** Until nothing is owed. */
  settle() {
    do {
      while (this.inbox.length > 0) this.inbox.shift()();
      this.advance();
    } while (this.inbox.length > 0);
  }
}
