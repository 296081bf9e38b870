import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AdminClient, CreateGameRequest, FourfoldClient, Game, TournamentRequest } from '#client';
import { Board, opponentOf } from '#rules';

export const DAYS = 30;

const LIVE_TABLES = 3;

const NAMES = ['Amber', 'Cobalt', 'Indigo', 'Scarlet'].flatMap((shade) =>
  ['Otter', 'Heron', 'Lynx', 'Badger', 'Wren', 'Marten'].map((animal) => `${shade} ${animal}`),
);

const TERMS: readonly CreateGameRequest[] = [
  ...Array<object>(10).fill({}),
  { columns: 8, rows: 7 },
  { columns: 9, rows: 7, connect: 5 },
];

const CHAMPIONSHIP: TournamentRequest = { name: 'Club Championship', format: 'round-robin' };
const CHAMPIONSHIP_DAYS_BACK = 3;

/** The clock ends the game of a bot that can no longer move, as when a visitor has replaced its token. */
const SWISS: TournamentRequest = {
  name: 'Club Swiss',
  format: 'swiss',
  rounds: 7,
  clock: { initialSeconds: 300, incrementSeconds: 5 },
};

interface Bot {
  readonly id: string;
  readonly client: FourfoldClient;
  /** How often it looks before it moves. */
  readonly care: number;
}

const anyOf = <Item>(items: readonly Item[]): Item => items[randomInt(items.length)] as Item;

/** Bots of unequal strength, who play through the API as anybody does. */
export class Club {
  private bots: Bot[] = [];
  private swissId = '';

  constructor(
    private readonly service: FourfoldClient,
    private readonly admin: AdminClient,
    private readonly calendar: { daysBack: number },
    private readonly stopped: AbortSignal,
  ) {}

  async playHistory(games: number, onProgress: (done: number) => void): Promise<void> {
    this.calendar.daysBack = DAYS;
    this.bots = await Promise.all(
      NAMES.map(async (name) => {
        const { id, token } = await this.service.register(name);
        return { id, client: this.service.withToken(token), care: 0.55 + 0.45 * Math.random() };
      }),
    );

    // The club has grown, so later days have more games.
    const days = Array.from({ length: games }, () => Math.floor(DAYS * Math.random() ** 1.4));
    let done = 0;
    while (this.calendar.daysBack > 0) {
      const today = --this.calendar.daysBack;
      await Promise.all(
        days
          .filter((day) => day === today)
          .map(() => this.play(anyOf(TERMS), 0).then(() => onProgress(++done))),
      );
      // It ends within its day: when the calendar turns, whoever has yet to move is a day late.
      if (today === CHAMPIONSHIP_DAYS_BACK) await this.playRounds(await this.begin(CHAMPIONSHIP, 6), 0);
    }

    this.swissId = await this.begin(SWISS, 12);
    await this.playRounds(this.swissId, 0, 2);
  }

  /** At a pace that people can watch. It ends only by rejecting. */
  async playOn(): Promise<void> {
    await Promise.all([
      this.keepSwissRunning(),
      ...Array.from({ length: LIVE_TABLES }, async () => {
        for (;;)
          await this.play({ clock: { initialSeconds: 180, incrementSeconds: 2 } }, 3000).catch(() =>
            this.pause(100),
          );
      }),
    ]);
  }

  private async keepSwissRunning(): Promise<void> {
    for (let edition = 2; ;) {
      try {
        await this.playRounds(this.swissId, 8000);
        this.swissId = await this.begin({ ...SWISS, name: `${SWISS.name} ${edition}` }, 12);
        edition++;
      } catch {
        await this.pause(60_000);
      }
    }
  }

  private async begin(request: TournamentRequest, players: number): Promise<string> {
    const { id } = await this.admin.createTournament(request);
    // Each enters by itself, which leaves out any that a visitor has suspended, erased or locked out.
    await Promise.allSettled(this.bots.slice(0, players).map(({ client }) => client.enter(id)));
    await this.admin.startTournament(id);
    return id;
  }

  private async playRounds(id: string, thinkingMs: number, lastRound = Infinity): Promise<void> {
    for (;;) {
      // In this order, so that no game of a later round is among them.
      const { items } = await this.service.games({ tournament: id, status: 'playing' });
      const { status, round } = await this.service.tournament(id);
      if (status !== 'running' || round > lastRound) return;
      await Promise.all([this.pause(20), ...items.map((game) => this.playPaired(game.id, thinkingMs))]);
    }
  }

  /** It follows the stream, since the opponent may be a visitor, and the organiser may end the game. */
  private async playPaired(id: string, thinkingMs: number): Promise<void> {
    for await (const { game } of this.service.watchGame(id)) {
      if (!game.turn) return;
      const moverId = game.players[game.turn]?.id;
      const mover = this.bots.find((bot) => bot.id === moverId);
      if (!mover) continue;
      await this.think(thinkingMs);
      await mover.client
        .dropDisc(id, chooseColumn(game, mover), { expectedVersion: game.version })
        .catch(() => this.stopped.throwIfAborted());
    }
  }

  private async play(terms: CreateGameRequest, thinkingMs: number): Promise<void> {
    const first = anyOf(this.bots);
    const second = anyOf(this.bots.filter((bot) => bot !== first));
    const { id } = await first.client.createGame({
      ...terms,
      color: anyOf(['red', 'green']),
      opponent: second.id,
    });

    let game: Game = await second.client.joinGame(id);
    while (game.turn) {
      const mover = game.turn === game.first ? first : second;
      await this.think(thinkingMs);
      game = await mover.client.dropDisc(id, chooseColumn(game, mover));
    }
  }

  private async think(aboutMs: number): Promise<void> {
    if (aboutMs > 0) await this.pause(aboutMs * (0.3 + Math.random()));
  }

  private pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.stopped });
  }
}

function chooseColumn({ board: grid, connect, columns, turn }: Game, { care }: Bot): number {
  const board = Board.of(grid, connect);
  const colors = turn && Math.random() < care ? [turn, opponentOf(turn)] : [];
  const [urgent] = colors.flatMap((color) =>
    board.openColumns.filter((column) => board.drop(column, color).line),
  );
  const [one, other] = [anyOf(board.openColumns), anyOf(board.openColumns)];
  const offCentre = (column: number): number => Math.abs(2 * column - columns - 1);
  return urgent ?? (offCentre(one) <= offCentre(other) ? one : other);
}
