import { Injectable } from '@nestjs/common';
import { tokenInUse } from '#access';
import type { Registration } from '#contract';
import { RowRefused } from '#event-store';
import { asPlayer } from '#principal';
import { addToken, type Proof } from './domain/devices.js';
import { PlayerDirectory } from './player-directory.js';
import { PlayerTokens } from './player-tokens.js';
import { PlayerRepository } from './player.repository.js';

export interface SignInAttempt {
  readonly token: string;
  readonly requestId: string;
  readonly device?: string;
}

/** What all ways of signing in share: the device gets a token of its own. */
@Injectable()
export class SignIns {
  constructor(
    private readonly players: PlayerRepository,
    private readonly directory: PlayerDirectory,
    private readonly tokens: PlayerTokens,
  ) {}

  /** A repeat is known by its token. */
  async earlier(token: string): Promise<Registration | undefined> {
    const owner = await this.tokens.authenticate(token);
    if (owner && !owner.tokenId) throw tokenInUse();
    return owner && this.signedIn(owner.playerId, token);
  }

  async add(
    playerId: string,
    proof: Proof,
    { token, requestId, device }: SignInAttempt,
  ): Promise<Registration> {
    let earlier = await this.earlier(token);
    try {
      const caller = { playerId, by: asPlayer(playerId), requestId };
      if (!earlier)
        await this.players.change(caller, 'SignIn', (account) => addToken(account, proof), { token, device });
    } catch (error) {
      // Another attempt may have overtaken this one.
      earlier = await this.earlier(token);
      if (!earlier) throw error instanceof RowRefused ? tokenInUse() : error;
    }
    if (earlier && earlier.id !== playerId) throw tokenInUse();
    return earlier ?? this.signedIn(playerId, token);
  }

  private async signedIn(playerId: string, token: string): Promise<Registration> {
    const { id, name, bot } = await this.directory.requireUnerased(playerId);
    return { id, name, ...(bot && { bot }), token };
  }
}
