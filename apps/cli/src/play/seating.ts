import {
  type Color,
  type CreateGameRequest,
  type FourfoldClient,
  type Game,
  newKey,
  type QuickMatchRequest,
} from '#client';
import { COLORS } from '#rules';
import { unlessClosed } from '../credentials.js';
import { Failure } from '../failure.js';
import type { LocalPlayer, SignIn } from './sign-in.js';
import type { Terminal } from './terminal.js';

const WAIT_SECONDS = 15;

/** A game, and those of its players who are at this keyboard. */
export interface Table {
  readonly game: Game;
  readonly players: readonly [LocalPlayer, LocalPlayer?];
  /** In a quick match: says that the player is still waiting. */
  readonly renew?: () => Promise<unknown>;
}

/** The ways to get to a table. */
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
      game: await player.client.createGame({
        ...settings,
        color: await this.askColor(player),
        unlisted: !settings.computer,
      }),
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

  async quickMatch(terms: QuickMatchRequest): Promise<Table> {
    const player = await this.signIn.ask('Your name:');
    const request = { ...terms, waitSeconds: WAIT_SECONDS, idempotencyKey: newKey() };
    const game = await player.client.quickMatch(request);
    return {
      game,
      players: [player],
      renew: () => player.client.withOptions({ retries: 0, timeoutMs: 4000 }).quickMatch(request),
    };
  }

  async rematch(gameId: string): Promise<Table> {
    await unlessClosed(this.service.game(gameId));
    const player = await this.signIn.ask('Your name:');
    return { game: await player.client.rematch(gameId), players: [player] };
  }

  /** Asks on a keyboard only, so that a script ends with its game. */
  async again({ game: { id }, players }: Table): Promise<Table | undefined> {
    if (!this.terminal.isInteractive) return undefined;
    const [first, second] = players;

    const answer = await this.terminal.ask('Rematch? [y/N]').catch(() => '');
    if (!/^(y|yes)$/i.test(answer)) {
      await declineRematch(id, first.client);
      this.terminal.interrupted.throwIfAborted();
      return undefined;
    }
    const asked = await first.client.rematch(id);
    if (!second && asked.status === 'waiting')
      this.terminal.say('Your opponent may have left. Type "quit" to stop waiting.');
    return { game: second ? await second.client.rematch(id) : asked, players };
  }

  async resume(gameId: string): Promise<Table> {
    const known = await (this.terminal.isInteractive
      ? unlessClosed(this.service.game(gameId))
      : this.service.game(gameId));
    const reader = known ? undefined : await this.signIn.ask('Your code:');
    const game = known ?? (await (reader?.client ?? this.service).game(gameId));
    const players: (LocalPlayer | undefined)[] = [];
    for (const seat of COLORS.flatMap((color) => game.players[color] ?? []))
      players.push(seat.id === reader?.id ? reader : await this.returning(seat));
    const [red, green] = players;
    if (!red || !green)
      throw new Failure('That is not a game of two players from this keyboard. Use --join for it.');
    return { game, players: [red, green] };
  }

  /** Nothing is kept of a player who shares this computer, so a keyboard is asked for their code. */
  private async returning(seat: { id: string; name: string | null }): Promise<LocalPlayer | undefined> {
    const kept = this.signIn.recall(seat);
    if (kept || !this.terminal.isInteractive) return kept;
    const player = await this.signIn.ask(`The code of ${seat.name ?? seat.id}:`);
    return player.id === seat.id ? player : undefined;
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

/** So that an opponent who has asked is not left waiting. If it fails, the player has still gone. */
async function declineRematch(gameId: string, client: FourfoldClient): Promise<void> {
  const hasty = client.withOptions({ signal: undefined, retries: 0, timeoutMs: 2000 });
  await hasty
    .game(gameId)
    .then(({ rematchId }) => (rematchId ? hasty.cancelGame(rematchId) : undefined))
    .catch(() => undefined);
}
