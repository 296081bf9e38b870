import { expect, it } from '@jest/globals';
import { CannotStart } from './cannot-start.js';
import { readSettings } from './settings.js';

it('has a default for everything, also where a variable is empty', () => {
  expect(readSettings({ PORT: '', DATABASE_URL: ' ' })).toEqual({
    port: 3000,
    host: '127.0.0.1',
    dataDirectory: expect.stringMatching(/fourfold/),
    backupDirectory: expect.stringMatching(/fourfold.*backups$/),
    backupsKept: 7,
    registration: 'open',
    reads: 'public',
    renaming: 'open',
    rateLimit: true,
    maxBoardSide: 100,
    abandonDays: 14,
    maxStreams: 10_000,
    corsOrigins: [],
    trustProxy: false,
    webhookPrivate: false,
    maxQueue: 2000,
    poolSize: 10,
    logLevel: 'info',
  });
});

it('forgives case and stray spaces', () => {
  expect(
    readSettings({
      PORT: '8080\r',
      FOURFOLD_RATE_LIMIT: ' OFF',
      FOURFOLD_TRUST_PROXY: 'true',
      LOG_LEVEL: 'Warn',
    }),
  ).toEqual({
    ...readSettings({}),
    port: 8080,
    rateLimit: false,
    trustProxy: true,
    logLevel: 'warn',
  });
});

it.each(['7x6x4,8x7x5', ' 7 X 6 x 4 , 8×7×5, ', '7x6x4 8x7x5'])('reads the rated boards in "%s"', (text) => {
  expect(readSettings({ FOURFOLD_RATED_BOARDS: text }).ratedBoards).toEqual([
    { columns: 7, rows: 6, connect: 4 },
    { columns: 8, rows: 7, connect: 5 },
  ]);
});

it.each([
  ['PORT', '65536'],
  ['PORT', '80.5'],
  ['DATABASE_URL', 'mysql://localhost/club'],
  ['DATABASE_URL', 'postgres://ola:se/cret@localhost/club'],
  ['FOURFOLD_ADMIN_TOKEN', 'two words'],
  ['FOURFOLD_ADMIN_TOKEN', `ffk.${'a'.repeat(43)}`],
  ['FOURFOLD_OIDC_ISSUER', 'http://login.school.example'],
  ['FOURFOLD_OIDC_ISSUER', 'http://127.0.0.1.school.example'],
  ['FOURFOLD_OIDC_ISSUER', 'https://login.school.example/.well-known/openid-configuration'],
  ['FOURFOLD_PUBLIC_URL', 'games.school.example'],
  ['FOURFOLD_RENAMING', 'never'],
  ['FOURFOLD_REGISTRATION', 'closed'],
  ['FOURFOLD_READS', 'private'],
  ['FOURFOLD_RATE_LIMIT', 'maybe'],
  ['FOURFOLD_MAX_BOARD_SIDE', '6'],
  ['FOURFOLD_RATED_BOARDS', '9x6'],
  ['FOURFOLD_RATED_BOARDS', '7x6x4,classic'],
  ['FOURFOLD_RATED_BOARDS', '7x6x8'],
  ['FOURFOLD_RATED_BOARDS', '201x6x4'],
  ['FOURFOLD_RATED_BOARDS', ',,'],
  ['FOURFOLD_ABANDON_DAYS', '0.00'],
  ['FOURFOLD_ABANDON_DAYS', '2w'],
  ['FOURFOLD_CORS_ORIGINS', 'dash.example'],
  ['FOURFOLD_CORS_ORIGINS', 'https://dash.example/page'],
  ['FOURFOLD_TRUST_PROXY', 'nginx'],
  ['FOURFOLD_POOL_SIZE', '-3'],
  ['LOG_LEVEL', 'loud'],
])('refuses %s=%s by name, without repeating the value', (name, value) => {
  const read = () => readSettings({ [name]: value });

  expect(read).toThrow(CannotStart);
  expect(read).toThrow(new RegExp(`^${name} must be (?!.*${value})`));
});

it('turns sign-in on with all four of its settings, and names those that are missing', () => {
  const given = {
    FOURFOLD_OIDC_ISSUER: 'https://login.school.example/realms/pupils',
    FOURFOLD_OIDC_CLIENT_ID: 'fourfold',
    FOURFOLD_OIDC_CLIENT_SECRET: 'secret',
    FOURFOLD_PUBLIC_URL: 'https://School.example/games',
  };

  expect(readSettings(given).provider).toEqual({
    issuer: 'https://login.school.example/realms/pupils',
    clientId: 'fourfold',
    clientSecret: 'secret',
    publicUrl: 'https://school.example/games/',
  });
  expect(readSettings({ FOURFOLD_PUBLIC_URL: 'https://school.example' })).toMatchObject({
    provider: undefined,
    publicUrl: 'https://school.example/',
  });
  expect(() => readSettings({ ...given, FOURFOLD_OIDC_CLIENT_ID: '', FOURFOLD_PUBLIC_URL: '' })).toThrow(
    new CannotStart('Sign-in also needs FOURFOLD_OIDC_CLIENT_ID and FOURFOLD_PUBLIC_URL.'),
  );
});
