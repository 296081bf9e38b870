import { type FourfoldClient, type Game, isProblem } from '#client';
import { print } from '../shell.js';
import { type Surroundings, Table } from './table.js';

/** Each is a process. While so many games are live, invitations wait. */
const MOST_SEATS = 16;

/** A game whose opponent has not moved for so long is not live, and so keeps no other from beginning. */
const QUIET_MS = 60_000;

const REVIEW_MS = 1000;

/** Far more than can end while a message is on its way. */
const ENDINGS_KEPT = 1000;

/** The bot's games: it follows them all, and shares out the seats. */
export class Tables {
  private readonly tables = new Map<string, Table>();
  private readonly seated = new Set<Table>();
  private readonly ended = new Set<string>();

  constructor(private readonly around: Surroundings) {}

  get playing(): number {
    return this.all.filter(({ game }) => game.status === 'playing').length;
  }

  get live(): number {
    return this.all.filter((table) => this.isLive(table)).length;
  }

  isWaiting(id: string): boolean {
    return this.tables.get(id)?.game.status === 'waiting';
  }

  /** Resolves once the stream is open, which from then on also keeps the bot seen. */
  follow(): Promise<void> {
    const { link } = this.around;
    link.background(this.reviewRegularly());
    return new Promise((resolve, reject) => {
      const following = this.watchForEver(resolve);
      following.catch(reject);
      link.background(following);
    });
  }

  note(game: Game): void {
    const known = this.tables.get(game.id);
    known?.note(game);
    if (known || game.finishedAt !== null || this.ended.has(game.id)) return;

    const table: Table = new Table(game, this.around, (before) => this.changed(table, before));
    this.tables.set(game.id, table);
    this.changed(table);
  }

  private get all(): Table[] {
    return [...this.tables.values()];
  }

  private async watchForEver(onOpen: () => void): Promise<never> {
    const { link } = this.around;
    for (;;) {
      try {
        await link.send((client) => this.watch(client, onOpen));
      } catch (error) {
        // A restored server does not know the cursor.
        if (!isProblem(error, 'invalid-request')) throw error;
        await link.pause(REVIEW_MS);
      }
    }
  }

  private async watch(client: FourfoldClient, onOpen: () => void): Promise<void> {
    const { link } = this.around;
    const onConnection = (isConnected: boolean): void => {
      if (!isConnected) return;
      link.heard();
      // A stream that opens afresh says nothing of a game that has ended meanwhile.
      link.background(readInTurn(this.all));
      onOpen();
    };
    for await (const { event, game } of client.watchMyGames({ onConnection })) {
      if (!event) this.ended.delete(game.id);
      this.note(game);
    }
  }

  private changed(table: Table, before?: Game): void {
    const { game, opponent } = table;
    if (this.tables.get(game.id) !== table) return;
    const { stdout } = this.around.shell;
    if (game.status === 'playing' && before?.status !== 'playing')
      print(stdout, `Game ${game.id}: playing ${opponent}.`);

    if (table.isOver) {
      if (game.finishedAt !== null && game.players.red && game.players.green)
        print(stdout, `Game ${game.id}: ${game.message}`);
      this.tables.delete(game.id);
      const [oldest] = this.ended.add(game.id);
      if (oldest && this.ended.size > ENDINGS_KEPT) this.ended.delete(oldest);
    }
    this.review();
  }

  /** Time alone can make room. */
  private async reviewRegularly(): Promise<never> {
    for (;;) {
      await this.around.link.pause(REVIEW_MS);
      this.review();
    }
  }

  /** A game that needs a seat takes that of the one which has waited longest for its opponent. */
  private review(): void {
    if (this.around.link.hasEnded) return;
    const standing = this.all.filter((table) => !this.seated.has(table));
    const due = standing.filter(({ isToMove }) => isToMove).sort((a, b) => a.patienceMs - b.patienceMs);
    const invitations = standing.filter(({ isInvitation }) => isInvitation);
    const needy = [...due, ...invitations.slice(0, Math.max(0, MOST_SEATS - this.live))];
    const early = standing.filter((table) => isIdle(table) && !isQuiet(table));

    const free = MOST_SEATS - this.seated.size;
    const leaving = [...this.seated].filter(({ isLeaving, isOver }) => isLeaving || isOver).length;
    const idle = [...this.seated].filter((table) => isIdle(table) && !table.isLeaving);
    idle.sort((a, b) => a.movedAt - b.movedAt);
    for (const table of idle.slice(0, Math.max(0, needy.length - free - leaving))) table.leave();
    for (const table of [...needy, ...early].slice(0, free)) this.around.link.background(this.seat(table));
  }

  private async seat(table: Table): Promise<void> {
    this.seated.add(table);
    await this.around.engine.withSeat((seat) => table.play(seat));
    table.isLeaving = false;
    this.seated.delete(table);
    this.review();
  }

  private isLive(table: Table): boolean {
    if (table.isInvitation) return this.seated.has(table);
    return table.game.status === 'playing' && (table.isToMove || !isQuiet(table));
  }
}

function isIdle({ isOver, isToMove, isInvitation }: Table): boolean {
  return !isOver && !isToMove && !isInvitation;
}

function isQuiet({ movedAt }: Table): boolean {
  return performance.now() - movedAt > QUIET_MS;
}

async function readInTurn(tables: readonly Table[]): Promise<void> {
  for (const table of tables) await table.read();
}
