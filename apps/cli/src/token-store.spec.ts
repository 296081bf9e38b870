import { expect, it } from '@jest/globals';
import { statSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { temporaryDirectory } from '../../../test/support/directories.js';
import { TokenStore } from './token-store.js';
import { IS_POSIX } from '../../../test/support/platform.js';

const token = `ff_${'a'.repeat(43)}`;
const env = { FOURFOLD_DATA_DIR: temporaryDirectory() };

function storeFor(url) {
  const store = new TokenStore(env, url);
  store.requireWritable();
  return store;
}

it('gives a token back for its own server only', () => {
  storeFor('https://club.example').keep('ola', token);

  const servers = [
    'https://club.example',
    'http://club.example',
    'https://other.example',
    'http://127.0.0.1:3000',
  ];
  expect(servers.map((url) => new TokenStore(env, url).find('ola'))).toEqual([
    token,
    undefined,
    undefined,
    undefined,
  ]);
});

it('takes this machine as one server, on any address and port, and keeps its tokens from other users', () => {
  storeFor('http://127.0.0.1:41234').keep('jan', token);

  const own = Object.values(networkInterfaces())
    .flat()
    .filter(({ family }) => family === 'IPv4');
  for (const host of ['localhost', '127.0.0.2', ...own.map(({ address }) => address)]) {
    expect(new TokenStore(env, `http://${host}:3000`).find('jan')).toBe(token);
  }
  if (IS_POSIX)
    expect(statSync(join(env.FOURFOLD_DATA_DIR, 'tokens/local/jan.token')).mode & 0o777).toBe(0o600);
});

it('cannot be led to another server’s folder by an id', () => {
  expect(new TokenStore(env, 'https://other.example').find('../local/jan')).toBeUndefined();
});

it('fails at once where it could not keep a token', () => {
  const file = join(temporaryDirectory(), 'file');
  writeFileSync(file, '');

  expect(() => new TokenStore({ FOURFOLD_DATA_DIR: file }, 'http://localhost').requireWritable()).toThrow(
    /^Cannot keep tokens \(ENOTDIR/,
  );
});
