import envPaths from 'env-paths';
import { join, resolve } from 'node:path';
import type { AccessSettings, ProviderSettings } from '#access';
import type { BackupSettings } from '#backups';
import { KEY_TOKEN } from '#contract';
import { placeOf } from '#database';
import { type GameSettings, LONGEST_SIDE } from '#games';
import { type ProofSettings, readSigner, type Signer } from '#proofs';
import { requirePlayable, type Shape } from '#rules';
import type { WebhookSettings } from '#webhooks';
import { CannotStart } from './cannot-start.js';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

/** With the text that it was read from, for the backups. */
export type SigningKey = Signer & { readonly secret: string };

export interface Settings
  extends AccessSettings, BackupSettings, GameSettings, ProofSettings, WebhookSettings {
  readonly port: number;
  readonly host: string;
  readonly databaseUrl?: string;
  readonly dataDirectory: string;
  readonly signer?: SigningKey;
  /** `*`, or origins. */
  readonly corsOrigins: readonly string[];
  readonly trustProxy: boolean;
  readonly maxQueue: number;
  readonly maxStreams: number;
  readonly poolSize: number;
  readonly logLevel: string;
}

interface Kind<Value> {
  /** Completes "X must be ...". */
  readonly expected: string;
  readonly read: (text: string) => Value | undefined;
}

const TEXT: Kind<string> = { expected: 'text', read: (text) => text };

const SWITCH: Kind<boolean> = {
  expected: 'on or off',
  read: (text) => (/^(on|true|1)$/i.test(text) ? true : /^(off|false|0)$/i.test(text) ? false : undefined),
};

const DAYS: Kind<number> = {
  expected: 'a number of days above zero and up to 36500, like 14 or 0.5',
  read: (text) =>
    /^[\d.]+(e-\d+)?$/.test(text) && Number(text) > 0 && Number(text) <= 36_500 ? Number(text) : undefined,
};

const POSTGRES_URL: Kind<string> = {
  expected: 'a URL like postgres://user:password@host:5432/database, with special characters percent-encoded',
  read: (text) => (placeOf(text) === undefined ? undefined : text),
};

const TOKEN: Kind<string> = {
  expected: 'ASCII with no spaces, so that it can be sent in a header, and not the token of a key',
  read: (text) => (/^[!-~]+$/.test(text) && !KEY_TOKEN.test(text) ? text : undefined),
};

export const SIGNING_KEY: Kind<SigningKey> = {
  expected:
    'a random secret of 32 characters or more, like that from `openssl rand -base64 32`, or a signed-note private key',
  read: (secret) => {
    const signer = readSigner(secret);
    return signer && { ...signer, secret };
  },
};

const WEB_URL: Kind<string> = {
  expected: 'a URL like https://club.example, with no query',
  read: (text) =>
    /^https?:\/\/[^?#@\s]+$/i.test(text) && URL.canParse(text) ? new URL(text).href : undefined,
};

/** The client's secret is sent there. */
const ISSUER: Kind<string> = {
  expected:
    'the provider’s URL, without /.well-known and what follows, and with HTTPS unless it is on this machine',
  read: (text) => {
    const url = WEB_URL.read(text) ?? '';
    const isSafe = /^(https:|http:\/\/(localhost|127(\.\d+){3}|\[::1])[:/])/.test(url);
    return isSafe && !url.includes('/.well-known') ? url : undefined;
  },
};

const ORIGINS: Kind<string[]> = {
  expected: '*, or origins like https://club.example, separated by commas',
  read: (text) => {
    if (text === '*') return [text];
    const origins = text.split(/[\s,]+/).filter(Boolean);
    const isOrigin = (origin: string): boolean =>
      /^https?:\/\/[^/?#*@]+\/?$/i.test(origin) && URL.canParse(origin);
    return origins.every(isOrigin) ? origins.map((origin) => new URL(origin).origin) : undefined;
  },
};

const BOARDS: Kind<Shape[]> = {
  expected: 'playable boards like 7x6x4,8x7x4: columns, rows and the line to win, with commas between boards',
  read: (text) => {
    const names = text.replaceAll(/\s*[x×]\s*/gi, 'x').split(/[\s,]+/);
    const boards = names.filter(Boolean).map(readBoard);
    return boards.length > 0 && boards.every((board) => board !== undefined) ? boards : undefined;
  },
};

function readBoard(name: string): Shape | undefined {
  if (!/^\d+x\d+x\d+$/.test(name)) return undefined;
  const [columns, rows, connect] = name.split('x').map(Number) as [number, number, number];
  try {
    requirePlayable({ columns, rows, connect });
  } catch {
    return undefined;
  }
  return Math.max(columns, rows) <= LONGEST_SIDE ? { columns, rows, connect } : undefined;
}

function oneOf<const Word extends string>(words: readonly Word[]): Kind<Word> {
  return {
    expected: `one of: ${words.join(', ')}`,
    read: (text) => words.find((word) => word === text.toLowerCase()),
  };
}

function integer(minimum: number, maximum: number): Kind<number> {
  return {
    expected: `a whole number from ${minimum} to ${maximum}`,
    read: (text) =>
      /^\d+$/.test(text) && Number(text) >= minimum && Number(text) <= maximum ? Number(text) : undefined,
  };
}

/** An empty variable is an absent one. A bad value is not repeated in the error, as it may be a secret. */
export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  function setting<Value>(name: string, { expected, read }: Kind<Value>): Value | undefined {
    const text = environment[name]?.trim();
    if (!text) return undefined;
    const value = read(text);
    if (value === undefined) throw new CannotStart(`${name} must be ${expected}.`);
    return value;
  }

  const publicUrl = setting('FOURFOLD_PUBLIC_URL', WEB_URL)?.replace(/\/*$/, '/');

  function provider(): ProviderSettings | undefined {
    const given = {
      FOURFOLD_OIDC_ISSUER: setting('FOURFOLD_OIDC_ISSUER', ISSUER),
      FOURFOLD_OIDC_CLIENT_ID: setting('FOURFOLD_OIDC_CLIENT_ID', TEXT),
      FOURFOLD_OIDC_CLIENT_SECRET: setting('FOURFOLD_OIDC_CLIENT_SECRET', TEXT),
      FOURFOLD_PUBLIC_URL: publicUrl,
    };
    const [issuer, clientId, clientSecret] = Object.values(given);
    if (issuer && clientId && clientSecret && publicUrl) return { issuer, clientId, clientSecret, publicUrl };
    if (!issuer && !clientId && !clientSecret) return undefined;

    const missing = Object.entries(given).flatMap(([name, value]) => (value ? [] : name));
    throw new CannotStart(`Sign-in also needs ${missing.join(' and ')}.`);
  }

  const databaseUrl = setting('DATABASE_URL', POSTGRES_URL);
  const dataDirectory = resolve(
    setting('FOURFOLD_DATA_DIR', TEXT) ?? envPaths('fourfold', { suffix: '' }).data,
  );
  const backupsKept = setting('FOURFOLD_BACKUPS_KEPT', integer(0, 1000)) ?? 7;

  return {
    port: setting('PORT', integer(0, 65_535)) ?? 3000,
    host: setting('HOST', TEXT) ?? '127.0.0.1',
    databaseUrl,
    dataDirectory,
    backupDirectory: resolve(setting('FOURFOLD_BACKUP_DIR', TEXT) ?? join(dataDirectory, 'backups')),
    backupsKept: databaseUrl ? 0 : backupsKept,
    adminToken: setting('FOURFOLD_ADMIN_TOKEN', TOKEN),
    signer: setting('FOURFOLD_SIGNING_KEY', SIGNING_KEY),
    registration: setting('FOURFOLD_REGISTRATION', oneOf(['open', 'admin'])) ?? 'open',
    reads: setting('FOURFOLD_READS', oneOf(['public', 'players'])) ?? 'public',
    renaming: setting('FOURFOLD_RENAMING', oneOf(['open', 'admin'])) ?? 'open',
    publicUrl,
    provider: provider(),
    rateLimit: setting('FOURFOLD_RATE_LIMIT', SWITCH) ?? true,
    maxBoardSide: setting('FOURFOLD_MAX_BOARD_SIDE', integer(7, LONGEST_SIDE)) ?? 100,
    abandonDays: setting('FOURFOLD_ABANDON_DAYS', DAYS) ?? 14,
    ratedBoards: setting('FOURFOLD_RATED_BOARDS', BOARDS),
    maxStreams: setting('FOURFOLD_MAX_STREAMS', integer(1, 1_000_000)) ?? 10_000,
    corsOrigins: setting('FOURFOLD_CORS_ORIGINS', ORIGINS) ?? [],
    trustProxy: setting('FOURFOLD_TRUST_PROXY', SWITCH) ?? false,
    webhookPrivate: setting('FOURFOLD_WEBHOOK_PRIVATE', SWITCH) ?? false,
    maxQueue: setting('FOURFOLD_MAX_QUEUE', integer(1, 1_000_000)) ?? 2000,
    poolSize: setting('FOURFOLD_POOL_SIZE', integer(1, 1000)) ?? 10,
    logLevel: setting('LOG_LEVEL', oneOf(LOG_LEVELS)) ?? 'info',
  };
}
