import { type CommandOptions, type FourfoldClient, type Game, isProblem, newKey } from '#client';
import { type Answer, isFault, type Position } from '#contest';
import { faultText } from '../programs/fault-text.js';
import type { Seat } from '../programs/seat.js';
import { print, type Shell } from '../shell.js';
import { Allowance } from './allowance.js';
import type { Engine } from './engine.js';
import type { Link } from './link.js';

/** After a refusal that the game does not explain, such as when its time has run out and its end is still to come. */
const REFUSED_MS = 1000;

/** A read that took longer has been repeated, and says nothing of the network. */
const MOST_DELAY_MS = 1000;

export interface Surroundings {
  /** The bot's id. */
  readonly me: string;
  readonly link: Link;
  readonly engine: Engine;
  readonly shell: Shell;
}

/** One game of the bot's, from its invitation to its end. It has a seat for as long as `play` runs. */
export class Table {
  /** When it last learnt of a disc, or of the game's start. */
  movedAt = performance.now();
  isLeaving = false;
  private readonly allowance: Allowance;
  private isGone = false;
  private hasFailed = false;
  private showUpSeconds?: number;
  private decided?: { readonly moves: string; readonly answer: Answer };
  private thinker?: Seat;
  private wake = (): void => undefined;

  constructor(
    public game: Game,
    private readonly around: Surroundings,
    private readonly onChange: (before: Game) => void,
  ) {
    this.allowance = new Allowance(game, around.engine.limits);
  }

  get isOver(): boolean {
    return this.isGone || this.game.finishedAt !== null;
  }

  get isInvitation(): boolean {
    return !this.isOver && this.game.status === 'waiting' && this.game.invited?.id === this.around.me;
  }

  get isToMove(): boolean {
    const { turn, players } = this.game;
    return !this.isOver && turn !== null && players[turn]?.id === this.around.me;
  }

  get opponent(): string {
    const { red, green } = this.game.players;
    return (red?.id === this.around.me ? green : red)?.name ?? 'a former player';
  }

  get patienceMs(): number {
    return this.allowance.patienceMs(this.game, this.showUpMs);
  }

  /** Replies and the stream overtake each other. */
  note(game: Game): void {
    if (game.version > this.game.version) this.take(game);
  }

  /** Unlike `note`, it also takes a corrected clock, and an older game from a server that was restored. */
  async read(): Promise<void> {
    const known = this.game;
    try {
      const game = await this.around.link.send((client) => client.game(known.id));
      if (this.game === known || game.version >= this.game.version) this.take(game);
    } catch (error) {
      if (!isProblem(error, 'game-not-found')) throw error;
      this.isGone = true;
      this.take(known);
    }
  }

  /** Gives up its seat, unless its turn comes first. */
  leave(): void {
    this.isLeaving = true;
    this.wake();
  }

  async play(seat: Seat): Promise<void> {
    const { id } = this.game;
    await this.prepare(seat);
    while (!this.isOver) {
      if (this.isInvitation) await this.command((client, options) => client.joinGame(id, options));
      else if (this.isToMove) await this.takeTurn(seat);
      else if (this.isLeaving) return;
      else {
        await new Promise<void>((resolve) => (this.wake = resolve));
        continue;
      }
      this.isLeaving = false;
    }
    if (this.decided && !this.hasFailed) this.around.engine.failures = 0;
  }

  /** Before it joins, or while the opponent thinks, so that the program's start is not on its clock. */
  private async prepare(seat: Seat): Promise<void> {
    const { engine, link } = this.around;
    const { id, status, tournamentId } = this.game;
    if (tournamentId !== null)
      this.showUpSeconds ??= (await link.send((client) => client.tournament(tournamentId))).showUpSeconds;
    if (status === 'waiting') await engine.warmUp(seat);
    await seat.begin(id, this.allowance.moveMs);
  }

  /** One step of it, since the game may have changed after each. */
  private async takeTurn(seat: Seat): Promise<void> {
    const { id, moves } = this.game;
    if (this.decided?.moves !== moves.join())
      return this.around.engine.cores.use(this.patienceMs, () => this.think(seat));

    const { answer } = this.decided;
    await this.command((client, options) =>
      isFault(answer) ? client.resign(id, options) : client.dropDisc(id, answer.column, options),
    );
  }

  private async think(seat: Seat): Promise<void> {
    const { engine, shell, link } = this.around;
    // An event's clock is as of the event, which may have been before an outage.
    const askedAt = performance.now();
    if (this.game.clock && this.isToMove) await this.read();
    const { id, columns, rows, connect, board, moves, turn } = this.game;
    if (!this.isToMove || !turn) return;

    const delayMs = Math.min(MOST_DELAY_MS, performance.now() - askedAt);
    const timeLeftMs = this.allowance.timeLeftMs(this.game, this.showUpMs, delayMs);
    const position: Position = { game: id, columns, rows, connect, board, moves, turn, timeLeftMs };
    this.thinker = seat;
    const answer = await engine.move(seat, position, this.allowance.moveMs);
    this.thinker = undefined;
    // Its process was ended for it, which is no fault.
    if (this.isOver || link.hasEnded) return;

    this.decided = { moves: moves.join(), answer };
    if (!isFault(answer)) {
      this.allowance.spend(answer.ms);
      return;
    }
    this.hasFailed = true;
    engine.failures++;
    const heading = `${engine.program.name}: ${answer.name}. It resigns game ${id}, against ${this.opponent}.`;
    print(shell.stderr, faultText(heading, answer, position));
  }

  /** With the version, a command that is late or repeated cannot play in another position. */
  private async command(
    call: (client: FourfoldClient, options: CommandOptions) => Promise<Game>,
  ): Promise<void> {
    const { link } = this.around;
    const options = { expectedVersion: this.game.version, idempotencyKey: newKey() };
    try {
      this.note(await link.send((client) => call(client, options)));
    } catch (error) {
      if (!isProblem(error)) throw error;
      await this.read();
      if (this.game.version === options.expectedVersion) await link.pause(REFUSED_MS);
    }
  }

  private take(game: Game): void {
    const before = this.game;
    this.game = game;
    if (game.moves.length !== before.moves.length || game.status !== before.status)
      this.movedAt = performance.now();
    if (this.isOver) void this.thinker?.running?.kill();
    this.wake();
    this.onChange(before);
  }

  private get showUpMs(): number {
    const { moves, openingDiscs } = this.game;
    const seconds = moves.length - openingDiscs < 2 ? this.showUpSeconds : undefined;
    return 1000 * (seconds ?? Infinity) - (performance.now() - this.movedAt);
  }
}
