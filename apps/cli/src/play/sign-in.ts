import { type FourfoldClient, isProblem } from '#client';
import { PLAIN_CODE, plainCode } from '#contract';
import type { Terminal } from './terminal.js';
import type { TokenStore } from '../token-store.js';
import { secretIn, type TypedSecret } from './typed-secret.js';

const NOT_KNOWN: Record<TypedSecret['kind'], string> = {
  token: 'That token is not known on this server.',
  code: 'That code is not known on this server. Check it against your card.',
  link: 'That link has been used, or is not known on this server. Type the code on your card.',
};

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

  /** Asks until it has a player: one who has played here, a new one, or the owner of a code, a link or a token. */
  async ask(question: string, other?: LocalPlayer): Promise<LocalPlayer> {
    for (;;) {
      const answer = await this.terminal.ask(question);
      if (answer === '') continue;
      const typed = secretIn(answer);
      try {
        const player = typed ? await this.bySecret(typed) : await this.byName(answer);
        if (player.id !== other?.id) return player;
        this.terminal.say(`${player.name} is playing already. Give another name.`);
      } catch (error) {
        if (isProblem(error, 'name-taken'))
          this.terminal.say(`${error.message} If it is yours, type its code or paste its token.`);
        else if (isProblem(error, 'forbidden'))
          this.terminal.say(`${error.message} Then type the code on your card.`);
        else if (typed && isProblem(error, 'unauthenticated', 'invalid-request'))
          this.terminal.say(NOT_KNOWN[typed.kind]);
        else if (typed && isProblem(error, 'rate-limited')) this.terminal.say(error.message);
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
    return (
      (existing && this.recall(existing)) ??
      (await this.byCodeLikeName(name)) ??
      this.keep(await this.service.register(name))
    );
  }

  /** A code may have no digit, and then only the server can tell it from a name. */
  private async byCodeLikeName(answer: string): Promise<LocalPlayer | undefined> {
    if (!PLAIN_CODE.test(plainCode(answer))) return undefined;
    return this.bySecret({ kind: 'code', secret: answer }).catch((error: unknown) => {
      if (!isProblem(error, 'unauthenticated', 'invalid-request')) throw error;
      return undefined;
    });
  }

  private async bySecret({ kind, secret }: TypedSecret): Promise<LocalPlayer> {
    if (kind === 'token') return this.byToken(secret);
    return this.keep(
      await (kind === 'code' ? this.service.signInWithCode(secret) : this.service.signInWithLink(secret)),
    );
  }

  private async byToken(token: string): Promise<LocalPlayer> {
    return this.keep({ ...(await this.service.withToken(token).me()), token });
  }

  private keep({ id, name, token }: { id: string; name: string; token: string }): LocalPlayer {
    this.tokens.keep(id, token);
    return { id, name, client: this.service.withToken(token) };
  }
}
