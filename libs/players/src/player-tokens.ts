import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { hashToken, type TokenOwners } from '#access';
import { Database } from '#database';
import { Feed, versionSql } from '#event-store';
import type { PlayerPrincipal } from '#principal';
import { CACHED_PLAYERS, PlayerCache } from './player-cache.js';
import { PlayerChanges } from './player-changes.js';

/** How long a revoked token may go on working on another node, whatever has become of that node. */
const REVOCATION_MS = 900;

const OWNER = `
  SELECT id, $1 AS "tokenHash",
         json_build_object('kind', 'player', 'playerId', id, 'isSuspended', status = 'suspended',
                           'accountVersion', ${versionSql(`'player-' || id`)},
                           'registration', json_build_object('stream', 'player-' || id, 'version', 1)) AS principal
    FROM players WHERE token_hash = decode($1, 'hex')`;

interface Owner {
  readonly id: string;
  readonly tokenHash: string;
  readonly principal: PlayerPrincipal;
}

@Injectable()
export class PlayerTokens implements TokenOwners {
  private readonly owners = new PlayerCache<Owner>();
  private readonly idsByTokenHash = new LRUCache<string, string>({ max: CACHED_PLAYERS });

  constructor(
    private readonly database: Database,
    private readonly feed: Feed,
    changes: PlayerChanges,
  ) {
    changes.subscribe((playerId) => this.owners.forget(playerId));
    feed.onLoss(() => this.owners.clear());
  }

  /** The token's owner, if this node has met the token. It asks nothing of the database. */
  recognise(token: string): PlayerPrincipal | undefined {
    const tokenHash = hashToken(token);
    const owner = this.owners.find(this.idsByTokenHash.get(tokenHash) ?? '');
    return owner?.tokenHash === tokenHash ? owner.principal : undefined;
  }

  async authenticate(token: string): Promise<PlayerPrincipal | undefined> {
    const remembered = this.feed.isWithin(REVOCATION_MS) && this.recognise(token);
    if (remembered) return remembered;

    const [owner] = await this.owners.fill(() => this.database.query(OWNER, [hashToken(token)]));
    if (owner) this.idsByTokenHash.set(owner.tokenHash, owner.id);
    return owner?.principal;
  }
}
