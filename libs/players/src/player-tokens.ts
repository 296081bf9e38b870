import { Injectable } from '@nestjs/common';
import { Credentials, hashToken, tokenCredential, type TokenOwners } from '#access';
import { Database } from '#database';
import { Batcher, Cache, Feed, versionSql } from '#event-store';
import type { PlayerPrincipal } from '#principal';
import { DeviceRows } from './device-rows.js';
import { PlayerChanges } from './player-changes.js';
import { CACHED_PLAYERS, PlayerDirectory } from './player-directory.js';
import { PLAYER, registrationOf } from './player.aggregate.js';
import { PlayerRepository } from './player.repository.js';

/** How long a revoked token may go on working on another node, whatever has become of that node. */
const REVOCATION_MS = 900;

const OWNERS_OF_MAIN = `
  SELECT encode(token_hash, 'hex') AS hash,
         json_build_object('kind', 'player', 'playerId', id, 'isSuspended', status = 'suspended',
                           'isMerged', merged_into IS NOT NULL,
                           'accountVersion', ${versionSql(`'player-' || id`)},
                           'registration', json_build_object('stream', 'player-' || id, 'version', 1)) AS principal
    FROM players WHERE token_hash = ANY (ARRAY(SELECT decode(unnest($1::text[]), 'hex')))`;

@Injectable()
export class PlayerTokens implements TokenOwners {
  /** By player, and then by the hash of each of their tokens that this node has met. */
  private readonly principals: Cache<ReadonlyMap<string, PlayerPrincipal>>;
  private readonly idsByTokenHash: Cache<string>;
  /** Anybody can send made-up tokens, so those that come together share a query. */
  private readonly ownersOfMain = new Batcher(async (hashes: string[]) => {
    const rows = await this.database.query<{ hash: string; principal: PlayerPrincipal }[]>(OWNERS_OF_MAIN, [
      hashes,
    ]);
    const byHash = new Map(rows.map(({ hash, principal }) => [hash, principal]));
    return hashes.map((hash) => byHash.get(hash));
  });

  constructor(
    private readonly database: Database,
    private readonly feed: Feed,
    private readonly credentials: Credentials,
    private readonly players: PlayerRepository,
    private readonly devices: DeviceRows,
    private readonly directory: PlayerDirectory,
    changes: PlayerChanges,
  ) {
    this.principals = new Cache(feed, { max: CACHED_PLAYERS });
    this.idsByTokenHash = new Cache(feed, { max: CACHED_PLAYERS });
    changes.subscribe((playerId) => this.principals.delete(playerId));
  }

  /** The token's owner, if this node has met the token. It asks nothing of the database. */
  recognise(token: string): PlayerPrincipal | undefined {
    const tokenHash = hashToken(token);
    return this.principals.get(this.idsByTokenHash.get(tokenHash) ?? '')?.get(tokenHash);
  }

  /** It refuses a merged account's token, and says where to go. */
  async authenticate(token: string): Promise<PlayerPrincipal | undefined> {
    const owner = await this.ownerOf(token);
    if (owner?.isMerged) throw await this.directory.refusalOfMerged(owner.playerId, { isOwner: true });
    return owner;
  }

  async ownerOf(token: string): Promise<PlayerPrincipal | undefined> {
    const owner = (this.feed.isWithin(REVOCATION_MS) && this.recognise(token)) || (await this.lookUp(token));
    const hasLapsed = owner?.isShared && !(await this.devices.use(owner.playerId, Number(owner.tokenId)));
    return hasLapsed ? undefined : owner;
  }

  private lookUp(token: string): Promise<PlayerPrincipal | undefined> {
    const tokenHash = hashToken(token);
    return this.principals.fill(async (keep) => {
      const principal = (await this.ownersOfMain.add(tokenHash)) ?? (await this.ownerOfAdded(token));
      if (!principal) return undefined;
      const { playerId } = principal;
      keep(playerId, new Map(this.principals.get(playerId)).set(tokenHash, principal));
      this.idsByTokenHash.set(tokenHash, playerId);
      return principal;
    });
  }

  private async ownerOfAdded(token: string): Promise<PlayerPrincipal | undefined> {
    const granted = await this.credentials.find(PLAYER, tokenCredential(token));
    if (!granted) return undefined;

    const { id: playerId, version: tokenId } = granted;
    const { state, version: accountVersion } = await this.players.load(playerId);
    if (!state?.addedTokens.includes(tokenId)) return undefined;
    const isSuspended = state.status === 'suspended';
    return {
      kind: 'player',
      playerId,
      isSuspended,
      isMerged: state.mergedInto !== undefined,
      accountVersion,
      tokenId,
      isShared: state.sharedTokens.includes(tokenId),
      registration: registrationOf(playerId),
    };
  }
}
