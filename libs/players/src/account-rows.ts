import { Injectable } from '@nestjs/common';
import { cardCredential, Credentials, hashToken, newToken, tokenCredential } from '#access';
import type { Card, Registration } from '#contract';
import { type InlineRow, streamOf } from '#event-store';
import { DeviceRows } from './device-rows.js';
import { type Account, type PlayerEvent, STATUS_AFTER } from './domain/account.js';
import { nameKey } from './domain/name.js';
import { PLAYER } from './player.aggregate.js';

const INSERT_PLAYERS = `
  INSERT INTO players (id, name, name_key, token_hash, bot, reference, registered_at)
  SELECT id, name, key, decode(hash, 'hex'), bot, reference, $7
    FROM unnest($1::uuid[], $2::text[], $3::text[], $4::text[], $5::boolean[], $6::text[])
      AS given (id, name, key, hash, bot, reference)
  ON CONFLICT DO NOTHING
  RETURNING id`;

const RENAME = `
  UPDATE players SET name = $2, name_key = $3, is_twin = is_twin AND plain_key = plain_key_of($3) WHERE id = $1 RETURNING id`;

const SET_REFERENCE = 'UPDATE players SET reference = $2 WHERE id = $1 RETURNING id';

const SET_TOKEN = `UPDATE players SET token_hash = decode($2, 'hex') WHERE id = $1 RETURNING id`;

const SET_STATUS = 'UPDATE players SET status = $2 WHERE id = $1 RETURNING id';

const SET_MERGED_INTO = 'UPDATE players SET merged_into = $2 WHERE id = $1 RETURNING id';

// It fires the trigger that deletes the notes about them, which is in libs/personal-data.
const ERASE = `
  UPDATE players SET status = 'erased', name = NULL, name_key = NULL, token_hash = NULL, reference = NULL
   WHERE id = $1 RETURNING id`;

/** What the log must not hold, not even as a fingerprint. Each event takes what it needs. */
export interface Secrets {
  readonly name?: string;
  readonly reference?: string | null;
  readonly token?: string;
  /** A newcomer's, if that is not `token`. */
  readonly mainToken?: string;
  readonly identity?: string;
  readonly card?: Card;
  /** The name of the browser that gets the token. */
  readonly device?: string;
}

/** Where a command's events will stand. */
interface Moment {
  /** Before them. */
  readonly account: Account | undefined;
  readonly version: number;
  readonly at: number;
}

/** The inline projection of a player's events: what each of them changes beside the log. */
@Injectable()
export class AccountRows {
  constructor(
    private readonly credentials: Credentials,
    private readonly devices: DeviceRows,
  ) {}

  of(events: readonly PlayerEvent[], { account, version, at }: Moment, secrets: Secrets = {}): InlineRow[] {
    return events.flatMap((event, index) =>
      this.ofOne(event, { account, version: version + index + 1, at }, secrets),
    );
  }

  ofNewcomers(
    players: readonly Registration[],
    at: number,
    references: readonly (string | null)[] = [],
  ): InlineRow {
    const columns = [
      players.map(({ id }) => id),
      players.map(({ name }) => name),
      players.map(({ name }) => nameKey(name)),
      players.map(({ token }) => hashToken(token)),
      players.map(({ bot = false }) => bot),
      players.map((_, index) => references[index] ?? null),
    ];
    return {
      table: 'players',
      sql: INSERT_PLAYERS,
      parameters: [...columns, new Date(at)],
      count: players.length,
    };
  }

  /** Each is the second event of its stream. */
  ofFirstCards(players: readonly (Card & { id: string })[]): InlineRow {
    return this.credentials.write(
      ...players.map((player) => ({
        stream: streamOf(PLAYER, player.id),
        version: 2,
        text: cardCredential(player),
      })),
    );
  }

  private ofOne(
    { type, data }: PlayerEvent,
    { account, version, at }: Moment,
    secrets: Secrets,
  ): InlineRow[] {
    const { name = '', token = '', mainToken = token, identity = '', card, device } = secrets;
    const { playerId } = data;
    const oldCard = account?.card ? [account.card.version] : [];
    const stream = streamOf(PLAYER, playerId);
    const player = (sql: string, ...values: unknown[]): InlineRow => ({
      table: 'players',
      sql,
      parameters: [playerId, ...values],
    });

    switch (type) {
      case 'PlayerRegistered':
        return [
          this.ofNewcomers([{ id: playerId, name, token: mainToken, bot: data.bot }], at),
          ...this.devices.add(playerId, version, device),
        ];
      case 'PlayerRenamed':
        return [player(RENAME, name, nameKey(name))];
      case 'ReferenceChanged':
        return [player(SET_REFERENCE, secrets.reference ?? null)];
      case 'TokenReplaced':
        return [
          player(SET_TOKEN, hashToken(token)),
          this.credentials.erase(stream, [...(account?.addedTokens ?? []), ...oldCard]),
          this.devices.remove(playerId),
          ...this.devices.add(playerId, version, device),
        ];
      case 'TokenAdded':
        return [
          this.credentials.write({ stream, version, text: tokenCredential(token) }),
          ...this.devices.add(playerId, version, device, data.shared),
        ];
      case 'TokenEnded':
        // A newcomer's was never told to anybody, and this statement cannot yet see their row.
        if (!account) return [];
        // A player's row must have a hash, so it gets that of a token which nobody is told.
        return [
          data.tokenId === account.mainToken
            ? player(SET_TOKEN, hashToken(newToken()))
            : this.credentials.erase(stream, [data.tokenId]),
          this.devices.remove(playerId, data.tokenId),
        ];
      case 'CardIssued':
        if (!card) throw new Error('A card needs its secrets.');
        return [
          this.credentials.erase(stream, oldCard),
          this.credentials.write({ stream, version, text: cardCredential(card) }),
        ];
      case 'CardEnded':
        return [this.credentials.erase(stream, oldCard)];
      case 'LinkEnded':
        // Its hash stays, so that whoever opens it again can be told why it fails.
        return [];
      case 'IdentityLinked':
        return [this.credentials.write({ stream, version, text: identity })];
      case 'IdentityUnlinked':
        return [this.credentials.erase(stream, [account?.linkVersion ?? 0])];
      case 'PlayerSuspended':
      case 'PlayerReinstated':
        return [player(SET_STATUS, STATUS_AFTER[type])];
      case 'PlayerMerged':
        return [player(SET_MERGED_INTO, data.into)];
      case 'PlayerUnmerged':
        return [player(SET_MERGED_INTO, null)];
      case 'MergeReceived':
      case 'MergeUndone':
        return [];
      case 'PlayerErased':
        return [player(ERASE), this.credentials.erase(stream), this.devices.remove(playerId)];
    }
  }
}
