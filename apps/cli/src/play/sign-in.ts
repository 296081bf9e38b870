import { type FourfoldClient, isProblem, newToken, type Registration } from '#client';
import { PLAIN_CODE, plainCode, secretIn, type TypedSecret } from '#contract';
import type { Terminal } from './terminal.js';
import type { TokenStore } from '../token-store.js';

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
  private readonly sharedTokens: string[] = [];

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

  /** Ends the shared tokens. One that the server does not hear of lapses by itself. */
  async leave(): Promise<void> {
    await Promise.all(this.sharedTokens.splice(0).map((token) => this.end(token)));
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
    return kind === 'code' ? this.byCode(secret) : this.byLink(secret);
  }

  /** It signs in before it asks, since what was typed may be a name or a mistake. */
  private async byCode(code: string): Promise<LocalPlayer> {
    const visitor = await this.service.signInWithCode(code, this.newSharedToken(), { shared: true });
    return (await this.isOwnComputer())
      ? this.keep(await this.service.signInWithCode(code))
      : this.playerOf(visitor);
  }

  private async byLink(secret: string): Promise<LocalPlayer> {
    if (await this.isOwnComputer()) return this.keep(await this.service.signInWithLink(secret));
    return this.playerOf(await this.service.signInWithLink(secret, this.newSharedToken(), { shared: true }));
  }

  /** Other devices may have this token, so it is never ended. */
  private async byToken(token: string): Promise<LocalPlayer> {
    const player = { ...(await this.service.withToken(token).me()), token };
    return !this.terminal.isInteractive || (await this.isOwnComputer())
      ? this.keep(player)
      : this.playerOf(player);
  }

  /** A script is not asked, since its next line is meant for another question. */
  private async isOwnComputer(): Promise<boolean> {
    if (!this.terminal.isInteractive) return false;
    const answer = await this.terminal.ask(
      'Is this computer your own? If so, your name alone signs you in from now on. [y/N]',
    );
    return /^(y|yes)$/i.test(answer);
  }

  private newSharedToken(): string {
    const token = newToken();
    this.sharedTokens.push(token);
    return token;
  }

  private async end(token: string): Promise<void> {
    const hasty = this.service.withOptions({ token, signal: undefined, retries: 0, timeoutMs: 2000 });
    await hasty
      .tokens()
      .then(({ items }) => items.find(({ current }) => current))
      .then((own) => own && hasty.endToken(own.id))
      .catch(() => undefined);
  }

  private keep(player: Registration): LocalPlayer {
    this.tokens.keep(player.id, player.token);
    return this.playerOf(player);
  }

  private playerOf({ id, name, token }: Registration): LocalPlayer {
    return { id, name, client: this.service.withToken(token) };
  }
}
