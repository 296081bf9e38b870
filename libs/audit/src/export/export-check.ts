import { createHash } from 'node:crypto';
import { type ExportHeader, type ExportTrailer, type Head, ID_PATTERN, PLAYER_STATUSES } from '#contract';
import { EMPTY_HEAD, isChained, type StoredEvent, type SideRow } from '#event-store';
import type { StoredPlayer } from '#players';
import { CannotImport } from './cannot-import.js';
import { FORMAT, FORMAT_VERSIONS, playerDigest, rowDigest } from './format.js';
import type { Line } from './read-lines.js';
import { RowCheck } from './row-check.js';

type Kind = 'header' | 'event' | 'player' | 'text' | 'credential' | 'trailer';
type Fields = Partial<Record<string, unknown>>;
type Fits = (value: unknown) => boolean;

const text =
  (pattern: RegExp): Fits =>
  (value) =>
    typeof value === 'string' && pattern.test(value);
const orNull =
  (fits: Fits): Fits =>
  (value) =>
    value === null || fits(value);
const isCount: Fits = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
const isObject: Fits = (value) => typeof value === 'object' && value !== null;
const isTime: Fits = (value) => typeof value === 'string' && new Date(value).toJSON() === value;
const isHash = text(/^[0-9a-f]{64}$/);
const isId = text(new RegExp(`^${ID_PATTERN}$`));
const isPrintable = text(/^[^\p{Cc}\p{Cs}]+$/u);
const isPrintableLines: Fits = (value) =>
  typeof value === 'string' && isPrintable(value.replaceAll('\n', ' '));

/** Anything else Postgres would refuse, or would store in another spelling, which would break its hash. */
const SHAPES: Record<Kind, [string, Fits][]> = {
  header: Object.entries({
    events: isCount,
    players: isCount,
    texts: (value: unknown) => isCount(value ?? 0),
    credentials: (value: unknown) => isCount(value ?? 0),
  }),
  event: Object.entries({
    position: isCount,
    stream: isPrintable,
    version: isCount,
    type: isPrintable,
    schemaVersion: isCount,
    data: isObject,
    at: isTime,
    actor: orNull(isPrintable),
    requestId: orNull(isId),
    keyHash: orNull(isHash),
    fingerprint: orNull(isHash),
    hash: isHash,
  }),
  player: Object.entries({
    id: isId,
    status: (value: unknown) => PLAYER_STATUSES.some((status) => status === value),
    name: orNull(isPrintable),
    nameKey: orNull(isPrintable),
    tokenHash: orNull(isHash),
    registeredAt: isTime,
    reference: (value: unknown) => value === undefined || isPrintable(value),
    digest: isHash,
  }),
  text: Object.entries({ stream: isPrintable, version: isCount, text: isPrintableLines, digest: isHash }),
  credential: Object.entries({ stream: isPrintable, version: isCount, text: isPrintable, digest: isHash }),
  trailer: Object.entries({ events: isCount, players: isCount, head: isObject, digest: isHash }),
};

export interface CheckedLine extends Line {
  readonly kind: Kind;
  readonly event?: StoredEvent;
}

/** Follows an export line by line, and throws `CannotImport` at the first that is not as it was written. */
export class ExportCheck {
  header?: ExportHeader;
  head: Head = EMPTY_HEAD;
  players = 0;
  readonly playerRows = new RowCheck();
  private readonly rows = { text: 0, credential: 0 };
  private readonly digest = createHash('sha256');
  private lastLine = 0;
  private hasEnded = false;

  next({ number, text, length }: Line): CheckedLine {
    this.lastLine = number;
    if (this.hasEnded) this.refuse('comes after the trailer');

    const kind = this.kindDue();
    const fields = this.parse(text, kind);
    const event = kind === 'event' ? (fields as unknown as StoredEvent) : undefined;
    if (kind === 'header') this.header = fields as unknown as ExportHeader;
    else if (kind === 'event') this.checkEvent(fields as unknown as StoredEvent);
    else if (kind === 'player') this.checkPlayer(fields as unknown as StoredPlayer & { digest: string });
    else if (kind === 'trailer') this.checkTrailer(fields as unknown as ExportTrailer);
    else this.checkRow(kind, fields as unknown as SideRow & { digest: string });

    if (kind !== 'trailer') this.digest.update(`${text}\n`);
    return { number, text, length, kind, event };
  }

  end(): void {
    if (!this.header) throw new CannotImport('The file is empty.');
    if (!this.hasEnded) this.refuse('is the last, and it is not the trailer: the file is cut short');
  }

  private kindDue(): Kind {
    if (!this.header) return 'header';
    if (this.head.position < this.header.events) return 'event';
    if (this.players < this.header.players) return 'player';
    if (this.rows.text < (this.header.texts ?? 0)) return 'text';
    return this.rows.credential < (this.header.credentials ?? 0) ? 'credential' : 'trailer';
  }

  private parse(text: string, kind: Kind): Fields {
    const fields = parseObject(text);
    if (fields?.kind === 'damage')
      this.refuse(`says that the store was damaged: ${String(fields.message).replace(/\.$/, '')}`);
    if (kind === 'header' && fields?.format !== FORMAT) this.refuse('is not the header of a Fourfold export');
    if (!fields) this.refuse('is not a JSON object: the file is cut or edited');
    if (kind === 'header' && !FORMAT_VERSIONS.some((version) => version === fields.formatVersion)) {
      this.refuse(
        `has a format version that this Fourfold does not know. It reads up to ${Math.max(...FORMAT_VERSIONS)}`,
      );
    }
    if (fields.kind !== kind)
      this.refuse(`is not the ${kind} that is due: a line is missing, added or moved`);

    for (const [name, fits] of SHAPES[kind]) if (!fits(fields[name])) this.refuse(`has no valid "${name}"`);
    return fields;
  }

  private checkEvent(event: StoredEvent): void {
    const expected = this.head.position + 1;
    if (event.position !== expected) this.refuse(`has position ${event.position}, where ${expected} is due`);
    if (!isChained(this.head, event))
      this.refuse(`has an event that does not match its hash, at position ${expected}`);
    this.head = { position: expected, hash: event.hash };
    this.playerRows.takeEvent(event);
  }

  private checkPlayer(player: StoredPlayer & { digest: string }): void {
    if (player.digest !== playerDigest(player)) this.refuse('has a player who does not match their digest');
    this.playerRows.takeRow(player);
    this.players++;
  }

  private checkRow(kind: 'text' | 'credential', row: SideRow & { digest: string }): void {
    if (row.digest !== rowDigest(row)) this.refuse(`has a ${kind} that does not match its digest`);
    this.rows[kind]++;
  }

  private checkTrailer({ events, players, texts = 0, credentials = 0, head, digest }: ExportTrailer): void {
    const isOfThisFile =
      [events, head.position].every((count) => count === this.head.position) &&
      head.hash === this.head.hash &&
      players === this.players &&
      texts === this.rows.text &&
      credentials === this.rows.credential;
    if (!isOfThisFile || digest !== this.digest.digest('hex'))
      this.refuse('is a trailer that does not match the lines before it: the file has been edited');
    this.hasEnded = true;
  }

  private refuse(complaint: string): never {
    throw CannotImport.at(this.lastLine, complaint);
  }
}

export function parseObject(text: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? (value as Fields) : undefined;
  } catch {
    return undefined;
  }
}
