import { type FourfoldClient, isProblem } from '#client';
import { TOKEN } from '#contract';
import type { Terminal } from './terminal.js';
import type { TokenStore } from '../token-store.js';

/** Somebody at this keyboard. */
export interface LocalPlayer {
  readonly id: string;
  readonly name: string;
  readonly client: FourfoldClient;
}

export class SignIn {
  constructor(
    private readonly service: FourfoldClient,
    private readonly tokens: TokenStore,
    private readonly terminal: Terminal,
  ) {}

  /** Asks until it has a player: one who has played here, a new one, or the owner of a pasted token. */
  async ask(question: string, other?: LocalPlayer): Promise<LocalPlayer> {
    for (;;) {
      const answer = await this.terminal.ask(question);
      if (answer === '') continue;
      try {
        const player = TOKEN.test(answer) ? await this.byToken(answer) : await this.byName(answer);
        if (player.id !== other?.id) return player;
        this.terminal.say(`${player.name} is playing already. Give another name.`);
      } catch (error) {
        if (isProblem(error, 'name-taken'))
          this.terminal.say(`${error.message} If it is yours, paste its token.`);
        else if (isProblem(error, 'forbidden')) this.terminal.say(`${error.message} Then paste your token.`);
        else if (isProblem(error, 'unauthenticated'))
          this.terminal.say('That token is not known on this server.');
        else if (isProblem(error, 'invalid-request')) this.terminal.say(`A ${error.message}`);
        else throw error;
      }
    }
  }

  /** The player, if their token is kept here. */
  recall({ id, name }: { id: string; name: string | null }): LocalPlayer | undefined {
    const token = this.tokens.find(id);
    return token ? { id, name: name ?? id, client: this.service.withToken(token) } : undefined;
  }

  /** The server says which player a name means, since only it knows which names count as the same. */
  private async byName(name: string): Promise<LocalPlayer> {
    const existing = await this.service.player(name).catch((error: unknown) => {
      if (!isProblem(error) || error.status >= 500) throw error;
    });
    return (existing && this.recall(existing)) ?? this.keep(await this.service.register(name));
  }

  private async byToken(token: string): Promise<LocalPlayer> {
    return this.keep({ ...(await this.service.withToken(token).me()), token });
  }

  private keep({ id, name, token }: { id: string; name: string; token: string }): LocalPlayer {
    this.tokens.keep(id, token);
    return { id, name, client: this.service.withToken(token) };
  }
}
