import type { Color, CreateGameRequest, FourfoldClient, Game } from '#client';
import { COLORS } from '#rules';
import { unlessClosed } from '../credentials.js';
import { Failure } from '../failure.js';
import type { LocalPlayer, SignIn } from './sign-in.js';
import type { Terminal } from './terminal.js';

/** A game, and those of its players who are at this keyboard. */
export interface Table {
  readonly game: Game;
  readonly players: readonly [LocalPlayer, LocalPlayer?];
}

/** The four ways to get to a table. */
export class Seating {
  constructor(
    private readonly service: FourfoldClient,
    private readonly signIn: SignIn,
    private readonly terminal: Terminal,
  ) {}

  async atOneKeyboard(settings: CreateGameRequest): Promise<Table> {
    const first = await this.signIn.ask("First player's name:");
    const second = await this.signIn.ask("Second player's name:", first);
    const { id } = await first.client.createGame({
      ...settings,
      color: await this.askColor(first),
      opponent: second.id,
    });
    return { game: await second.client.joinGame(id), players: [first, second] };
  }

  async online(settings: CreateGameRequest): Promise<Table> {
    if (settings.opponent !== undefined) await unlessClosed(this.service.player(settings.opponent));
    const player = await this.signIn.ask('Your name:');
    return {
      game: await player.client.createGame({ ...settings, color: await this.askColor(player) }),
      players: [player],
    };
  }

  async join(gameId: string): Promise<Table> {
    // A wrong id is told before anybody has typed a name.
    await unlessClosed(this.service.game(gameId));
    const player = await this.signIn.ask('Your name:');
    const game = await player.client.game(gameId);
    const isSeated = COLORS.some((color) => game.players[color]?.id === player.id);
    return { game: isSeated ? game : await player.client.joinGame(gameId), players: [player] };
  }

  async resume(gameId: string): Promise<Table> {
    const game = await this.service.game(gameId);
    const [red, green] = COLORS.flatMap((color) => game.players[color] ?? []).flatMap(
      (seat) => this.signIn.recall(seat) ?? [],
    );
    if (!red || !green)
      throw new Failure('That is not a game of two players from this keyboard. Use --join for it.');
    return { game, players: [red, green] };
  }

  private async askColor({ name }: LocalPlayer): Promise<Color> {
    for (;;) {
      const answer = (await this.terminal.ask(`${name}, red or green? [red]`)).toLowerCase();
      const color = COLORS.find((candidate) => candidate.startsWith(answer));
      if (color) return color;
      this.terminal.say('Type red or green.');
    }
  }
}
