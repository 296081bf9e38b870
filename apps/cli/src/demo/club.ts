import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CreateGameRequest, FourfoldClient, Game } from '#client';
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

  constructor(
    private readonly service: FourfoldClient,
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
    }
  }

  /** At a pace that people can watch. It ends only by rejecting. */
  async playOn(): Promise<void> {
    await Promise.all(
      Array.from({ length: LIVE_TABLES }, async () => {
        for (;;)
          await this.play({ clock: { initialSeconds: 180, incrementSeconds: 2 } }, 3000).catch(() =>
            sleep(100, undefined, { signal: this.stopped }),
          );
      }),
    );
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
      if (thinkingMs > 0)
        await sleep(thinkingMs * (0.3 + Math.random()), undefined, { signal: this.stopped });
      game = await mover.client.dropDisc(id, chooseColumn(game, mover));
    }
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
