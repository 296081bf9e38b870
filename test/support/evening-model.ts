import fc from 'fast-check';

// A tournament at real boards, as an organiser would keep it on paper. It imports nothing of the product.
// It works out every result, refusal and withdrawal by itself. Who meets whom it takes from the product, and checks.

const POINTS = { first: [1, 0], draw: [0.5, 0.5], second: [0, 1] };

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const totalOf = (results) => [0, 1].map((seat) => sum(results.map(({ score }) => score[seat])));
const playersOf = ({ first, second }) => (second ? [first, second] : [first]);
const resultsOf = ({ written, missed }) => [...written, ...missed];
const isPlayed = (sheet) => sheet.second && resultsOf(sheet).some(({ forfeit }) => !forfeit);

export function same(what, actual, expected) {
  const [one, other] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (one !== other) throw new Error(`${what}: ${one}, where the model has ${other}`);
}

export const oneOf = (...weighted) =>
  fc.oneof(...weighted.map(([weight, fields]) => ({ weight, arbitrary: fc.record(fields) })));

const [is, pick] = [fc.constant, fc.nat(40)];

/** The body of a result. Some are impossible in some formats. */
export const RESULTS = oneOf(
  [5, { games: fc.array(fc.constantFrom('first', 'second', 'draw'), { minLength: 1, maxLength: 2 }) }],
  [1, { games: fc.array(fc.constantFrom('draw', 'first', 'second'), { minLength: 3, maxLength: 5 }) }],
  [2, { games: is([]) }],
  [4, { score: fc.constantFrom([1, 0], [0, 1]) }],
  [2, { score: fc.constantFrom([0.5, 0.5], [2, 0], [1, 1], [0.5, 1.5], [2, 2]) }],
  [4, { score: fc.constantFrom([1, 0], [0, 1], [0, 0]), forfeit: is(true) }],
);

export const ORGANISERS_STEPS = [
  [3, { does: is('correct'), pick, result: RESULTS, cascade: fc.boolean() }],
  [1, { does: is('withdraw'), pick }],
  [1, { does: is('enter'), pick }],
  [1, { does: is('takeBack') }],
  [2, { does: is('nextRound') }],
];

export const FORMATS = ['swiss', 'round-robin', 'knockout'];

/** Those beyond `field` can enter late. */
export const PLAYERS = 9;

export const eveningsOf = (format, maxLength) =>
  fc.record({
    field: fc.integer({ min: 2, max: format === 'round-robin' ? 5 : PLAYERS - 1 }),
    absent: fc.uniqueArray(fc.nat(PLAYERS - 1), { maxLength: 2 }),
    terms: fc.record({
      format: is(format),
      gamesPerPairing: fc.constantFrom(1, 2),
      advance: fc.constantFrom('auto', 'manual'),
      rounds: format === 'swiss' ? fc.integer({ min: 1, max: 4 }) : is(null),
    }),
    steps: fc.array(
      oneOf(
        [7, { does: is('result'), pick, result: RESULTS }],
        [2, { does: is('playRound'), pick }],
        ...ORGANISERS_STEPS,
        [1, { does: is('finish') }],
        [1, { does: is('change'), advance: fc.constantFrom('auto', 'manual') }],
        [1, { does: is('change'), rounds: fc.integer({ min: 1, max: 5 }) }],
      ),
      { maxLength, size: 'max' },
    ),
  });

class Paper {
  status = 'running';
  /** How many rounds have a page, though a correction may have emptied the last. */
  pages = 0;
  sheets = [];
  usedIds = [];
  /** By player: `true`, or the round after whose forfeit they were withdrawn. */
  out = {};
  isHeld = false;
  isAsked = false;

  constructor(terms, players) {
    const count = players.length;
    const rounds = { knockout: Math.ceil(Math.log2(count)), 'round-robin': count - 1 + (count % 2) };
    Object.assign(this, terms, { players, rounds: rounds[terms.format] ?? terms.rounds });
    this.isKnockout = terms.format === 'knockout';
    this.most = terms.gamesPerPairing + (this.isKnockout ? 3 : 0);
  }

  copy() {
    const sheets = this.sheets.map((sheet) => ({ ...sheet }));
    return Object.assign(Object.create(Paper.prototype), this, { sheets, out: { ...this.out } });
  }

  decides(games) {
    const [first, second] = totalOf(games);
    if (games.length < this.gamesPerPairing) return false;
    return games.length >= this.most || first !== second || sum(games.at(-1).score) === 0;
  }

  isOver(sheet) {
    return sheet.isTotal || this.decides(resultsOf(sheet));
  }

  open() {
    return this.sheets.filter((sheet) => !this.isOver(sheet));
  }

  /** `null` for nobody, and `undefined` while it is open. */
  winnerOf(sheet) {
    if (!this.isOver(sheet)) return undefined;
    const [first, second] = totalOf(resultsOf(sheet));
    if (first !== second) return first > second ? sheet.first : sheet.second;
    return this.isKnockout && sum(resultsOf(sheet).at(-1).score) > 0 ? sheet.first : null;
  }

  sheetAt(round, board) {
    return this.sheets.find((sheet) => sheet.round === round && sheet.board === board);
  }

  /** Those who come to a board of the bracket, if that is known. */
  comersTo(round, board) {
    const comers = [2 * board - 1, 2 * board].map((feeder) => {
      const sheet = this.sheetAt(round - 1, feeder);
      if (sheet) return this.winnerOf(sheet);
      return round > 2 && this.comersTo(round - 1, feeder)?.length === 0 ? null : undefined;
    });
    return comers.includes(undefined) ? undefined : comers.filter(Boolean);
  }

  emptySeatsOf(round) {
    return Array.from({ length: 2 ** (this.rounds - round) }, (_, index) => index + 1)
      .filter((board) => !this.sheetAt(round, board) && this.comersTo(round, board)?.length)
      .map((board) => [board, this.comersTo(round, board).sort()]);
  }

  hasMissedTwice(player, upTo, isBeforeLeaving) {
    const lastTwo = this.sheets
      .filter((sheet) => sheet.second && sheet.round <= upTo && playersOf(sheet).includes(player))
      .flatMap((sheet) =>
        (isBeforeLeaving && sheet.round === upTo ? sheet.written : resultsOf(sheet)).map(
          ({ score, forfeit }) => forfeit && score[playersOf(sheet).indexOf(player)] === 0,
        ),
      )
      .slice(-2);
    return lastTwo.length === 2 && lastTwo.every(Boolean);
  }

  readmit() {
    for (const [player, round] of Object.entries(this.out))
      if (
        this.status === 'running' &&
        round > 0 &&
        round !== true &&
        !this.hasMissedTwice(player, round, true)
      )
        this.out[player] = false;
  }

  // Each command returns the code of its refusal, if it is refused.

  setResult(id, { games, score, forfeit = false, cascade }) {
    const sheet = this.sheets.find((each) => each.id === id);
    const written = games?.map(({ winner }) => ({ score: POINTS[winner], forfeit })) ?? [{ score, forfeit }];
    const isTotal = !games && (forfeit || !sheet.second || sum(score) !== 1);

    if (games?.some((_, count) => this.decides(written.slice(0, count)))) return 'invalid-request';
    if (score && sum(score) > (this.format === 'round-robin' && !sheet.second ? 0 : this.most))
      return 'invalid-request';
    if (score && this.isKnockout && score[0] === score[1] && sum(score) % this.most > 0)
      return 'invalid-request';
    if (JSON.stringify([written, isTotal]) === JSON.stringify([sheet.written, sheet.isTotal])) return;

    const oldWinner = this.winnerOf(sheet);
    Object.assign(sheet, { written, isTotal, missed: [] });
    if (!this.isKnockout) {
      if (!this.isOver(sheet) && (this.status === 'finished' || sheet.round < this.pages))
        return 'invalid-request';
    } else if (this.winnerOf(sheet) !== oldWinner) {
      const path = this.sheets.filter(
        ({ round, board }) =>
          round > sheet.round && board === Math.ceil(sheet.board / 2 ** (round - sheet.round)),
      );
      if (path.some(isPlayed) && !cascade) return 'later-rounds-played';
      const reopens = this.status === 'finished' && (sheet.round < this.rounds || !this.isOver(sheet));
      this.sheets = this.sheets.filter((each) => !path.includes(each));
      if (path.length > 0 || reopens) {
        this.pages = Math.max(path[0]?.round ?? 0, this.sheets.at(-1).round);
        this.status = 'running';
      }
    }
    if (forfeit && this.status === 'running' && sheet.round === this.pages)
      for (const player of playersOf(sheet))
        this.out[player] ||= this.hasMissedTwice(player, sheet.round) && sheet.round;
    this.readmit();
  }

  withdraw(player) {
    if (this.status !== 'running') return 'tournament-over';
    if (this.players.includes(player)) this.out[player] ||= true;
  }

  enter(player) {
    if (this.status !== 'running') return 'tournament-over';
    if (!this.players.includes(player)) {
      if (this.format !== 'swiss' || this.pages === this.rounds) return 'tournament-started';
      this.players = [...this.players, player];
    }
    this.out[player] = false;
  }

  takeBack() {
    if (this.status !== 'running') return 'tournament-over';
    if (this.sheets.some((sheet) => sheet.round === this.pages && isPlayed(sheet))) return 'round-played';
    if (this.pages === 0) return;
    this.sheets = this.sheets.filter(({ round }) => round < this.pages);
    this.pages -= 1;
    this.isHeld = true;
    this.readmit();
  }

  nextRound() {
    if (this.status !== 'running') return 'tournament-over';
    if (this.open().length > 0) return 'round-not-finished';
    this.isAsked = true;
  }

  finish() {
    if (this.status === 'finished') return;
    if (this.isKnockout) return 'knockout-needs-final';
    const last = this.sheets.findLast(isPlayed)?.round;
    if (!last || this.open().some(({ round }) => round === last)) return 'round-not-finished';
    while (this.pages > last) this.takeBack();
    Object.assign(this, { status: 'finished', isHeld: false });
  }

  change({ advance = this.advance, rounds = this.rounds }) {
    if (advance === this.advance && rounds === this.rounds) return;
    if (this.status !== 'running') return 'tournament-over';
    if (rounds !== this.rounds && (this.format !== 'swiss' || rounds < this.pages)) return 'invalid-request';
    Object.assign(this, { advance, rounds });
  }

  /** What the service does by itself after a command. */
  carryOn(pairings) {
    while (this.status === 'running') {
      for (const sheet of this.open()) this.forfeitLeavers(sheet);
      const gap = this.isKnockout && this.roundWithGap();
      const isByHand = this.advance === 'manual' && this.pages > 0 && this.pages < this.rounds;
      if (!gap && (this.open().length > 0 || ((this.isHeld || isByHand) && !this.isAsked))) return;

      const round = gap || this.pages + 1;
      if (!gap) Object.assign(this, { isAsked: false, isHeld: false });
      if (round > this.rounds || !this.canPair(round)) this.status = 'finished';
      else this.copyRound(round, pairings);
    }
  }

  forfeitLeavers(sheet) {
    const score = playersOf(sheet).map((player) => (this.out[player] ? 0 : 1));
    while (score.includes(0) && !this.isOver(sheet))
      sheet.missed = [...sheet.missed, { score, forfeit: true }];
  }

  roundWithGap() {
    for (let round = 2; round <= this.pages; round++) if (this.emptySeatsOf(round).length > 0) return round;
  }

  present() {
    return this.players.filter((player) => !this.out[player]);
  }

  /** A bye is a meeting with nobody. */
  haveMet(...players) {
    return this.sheets.some(
      (sheet) =>
        players.every((player) => [sheet.first, sheet.second].includes(player)) &&
        (this.format !== 'swiss' || !sheet.second || isPlayed(sheet)),
    );
  }

  canPair(round) {
    if (this.isKnockout) return round === 1 || this.emptySeatsOf(round).length > 0;
    const canMatch = ([one, ...rest]) =>
      rest.length === 0 ||
      rest.some((other) => !this.haveMet(one, other) && canMatch(rest.filter((each) => each !== other)));
    const present = this.present();
    return (
      this.format === 'round-robin' ||
      (present.length > 1 && canMatch(present.length % 2 ? [...present, null] : present))
    );
  }

  copyRound(round, pairings) {
    const made = pairings.filter((pairing) => pairing.round === round && !this.usedIds.includes(pairing.id));
    if (this.isKnockout && round > 1) {
      const seats = made.map((pairing) => [pairing.board, playersOf(pairing).sort()]);
      same(`The bracket of round ${round}`, seats, this.emptySeatsOf(round));
    } else {
      const due = this.format === 'swiss' ? this.present() : this.players;
      same(`The players of round ${round}`, made.flatMap(playersOf).sort(), due.toSorted());
      const repeats = made.filter(({ first, second }) => this.haveMet(first, second));
      same('Second meetings', repeats, []);
    }
    const sheets = made.map(({ id, board, first, second }) => {
      const worth = this.format === 'round-robin' && !second ? 0 : this.gamesPerPairing;
      const score = [first, second].map((player) => (player && !this.out[player] ? worth : 0));
      const isTotal = score.includes(0);
      const written = isTotal ? [{ score, forfeit: second !== null }] : [];
      return { id, round, board, first, second, isTotal, written, missed: [], isWalkover: isTotal };
    });
    this.sheets = [...this.sheets, ...sheets].sort((a, b) => a.round - b.round || a.board - b.board);
    this.usedIds = [...this.usedIds, ...made.map(({ id }) => id)];
    this.pages = Math.max(this.pages, round);
  }

  /** Each of a player's results, as their own points and their opponent's. */
  sidesOf(player, sheets, results = resultsOf) {
    return sheets.flatMap((sheet) => {
      const seat = playersOf(sheet).indexOf(player);
      if (seat < 0) return [];
      return results(sheet).map(({ score, forfeit }) => ({
        own: score[seat],
        other: score[1 - seat],
        forfeit,
        opponent: playersOf(sheet)[1 - seat],
      }));
    });
  }

  hasLeftEarly(player) {
    if (this.format !== 'round-robin' || !this.out[player]) return false;
    const met = this.sheets.filter((sheet) => sheet.second && playersOf(sheet).includes(player));
    const games = sum(
      this.sidesOf(player, met).map(({ own, other, forfeit }) => (forfeit ? 0 : own + other)),
    );
    const opponents = this.status === 'finished' ? met.length : this.players.length - 1;
    return games < (opponents * this.gamesPerPairing) / 2;
  }

  rowOf(player) {
    const sides = this.sidesOf(player, this.sheets).filter(({ opponent }) => !this.hasLeftEarly(opponent));
    const met = sides.filter(({ opponent }) => opponent);
    return {
      player,
      score: sum(sides.map(({ own }) => own)),
      wins: sum(met.map(({ own }) => Math.floor(own))),
      draws: met.filter(({ own }) => own % 1).length,
      losses: sum(met.map(({ own, other }) => Math.floor(other) || Number(own === 0))),
      withdrawn: Boolean(this.out[player]),
    };
  }

  /** What the club's ranking must have of a player: their games, but no totals and no forfeits. */
  rankedOf(player) {
    const sides = this.sidesOf(player, this.sheets, ({ isTotal, written }) => (isTotal ? [] : written));
    const [wins, draws, losses] = [1, 0.5, 0].map((worth) => sides.filter(({ own }) => own === worth).length);
    return { wins, draws, losses };
  }

  /** Throws unless the product shows what is on paper. Returns the paper with the rounds that were paired meanwhile. */
  compare({ status, isHeld, pairings, table }) {
    const paper = this.copy();
    paper.carryOn(pairings);

    same('The state', [status, isHeld], [paper.status, paper.isHeld]);
    same(
      'The pairings',
      pairings.map(({ id, results, finished, winner }) => [id, results, finished, winner]),
      paper.sheets.map((sheet) => [sheet.id, resultsOf(sheet), paper.isOver(sheet), paper.winnerOf(sheet)]),
    );
    same('The entries', table.map(({ player }) => player).sort(), paper.players.toSorted());
    same(
      'The table',
      table.map(({ rank: _, ...row }) => row),
      table.map(({ player }) => paper.rowOf(player)),
    );
    if (paper.isKnockout) paper.compareLeaders(table);
    else {
      const order = table.map(({ player, score }) => (paper.hasLeftEarly(player) ? score - 100 : score));
      const falling = order.toSorted((a, b) => b - a);
      same('The order of the scores', order, falling);
    }
    return paper;
  }

  compareLeaders(table) {
    const hasLost = (player) =>
      this.sheets.some(
        (sheet) => playersOf(sheet).includes(player) && this.isOver(sheet) && this.winnerOf(sheet) !== player,
      );
    const unbeaten = this.players.filter((player) => !hasLost(player));
    const leaders = table.filter(({ rank }) => rank === 1).map(({ player }) => player);
    if (unbeaten.length > 0 || this.status === 'finished')
      same('The leaders', leaders.sort(), unbeaten.sort());
    if (this.status === 'finished') same('Further champions', leaders.slice(1), []);
  }
}

/**
 * Takes a started tournament through an evening and on to its end. Resolves with the model as it then stands.
 * The `desk` has the `players`, the commands of `Paper`, and `check`, which calls back with what the product shows.
 */
export async function runEvening({ field, absent, terms, steps }, desk) {
  const absentees = absent.map((index) => desk.players[index]);
  let paper = new Paper(terms, desk.players.slice(0, field));
  const look = async () => (paper = await desk.check((shown) => paper.compare(shown)));

  async function send(command, ...args) {
    const changed = paper.copy();
    const refusal = changed[command](...args);
    same(`The answer to ${command} ${JSON.stringify(args)}`, await desk[command](...args), refusal);
    if (!refusal) paper = changed;
    await look();
  }

  /** Whatever the step says, nobody writes down a game for a player who is not there. */
  function write(sheet, { games, ...result }, cascade = false) {
    if (!sheet) return;
    if (!sheet.second) return send('setResult', sheet.id, { score: [0.5, 0], cascade });
    const score = playersOf(sheet).map((player) => (absentees.includes(player) ? 0 : terms.gamesPerPairing));
    if (score.includes(0) && games?.length !== 0)
      return send('setResult', sheet.id, { score, forfeit: true, cascade });
    const listed = games && { games: games.map((winner) => ({ winner })) };
    return send('setResult', sheet.id, { ...result, ...listed, cascade });
  }

  async function playRound(pick) {
    for (const [index, sheet] of paper.open().entries())
      await write(sheet, {
        games: Array(terms.gamesPerPairing).fill((pick >> index) & 1 ? 'second' : 'first'),
      });
  }

  await look();
  for (const { does, pick, result, cascade, ...settings } of steps) {
    const among = (items) => items[pick % items.length];
    const [present, late] = [paper.present(), desk.players[paper.players.length] ?? []];
    const gone = paper.players.filter((player) => !present.includes(player));

    if (does === 'result') await write(among(paper.open()), result);
    else if (does === 'correct') await write(among(paper.sheets), result, cascade);
    else if (does === 'playRound') await playRound(pick);
    else if (does === 'withdraw') await send(does, among(paper.players));
    else if (does === 'enter') await send(does, among(gone.concat(late)) ?? present[0]);
    else await send(does, settings);
  }
  for (let turns = 0; paper.status === 'running'; turns++) {
    if (turns > 2 * paper.rounds + 2) throw new Error('It cannot be finished.');
    await (paper.open().length > 0 ? playRound(turns) : send('nextRound'));
  }

  // A bye and an opponent's withdrawal give points, but in no game.
  const earned = ({ isWalkover, written }) => written.filter(({ forfeit }) => !(isWalkover && forfeit));
  for (const player of absentees) {
    const points = paper.sidesOf(player, paper.sheets, earned).filter(({ own, opponent }) => opponent && own);
    same('The points of a player who never came', points, []);
  }
  return paper;
}
