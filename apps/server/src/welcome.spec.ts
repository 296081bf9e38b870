import { expect, it } from '@jest/globals';
import { readSettings } from './settings.js';
import { welcome } from './welcome.js';

const DATABASE_URL = 'postgres://ola:secret@db:5432/club?password=secret';

it.each([
  [{ DATABASE_URL }, 'Data         Postgres at db:5432/club\n'],
  [{ DATABASE_URL }, 'Admin token  none, so admin routes are off. Set FOURFOLD_ADMIN_TOKEN.\n'],
  [{ DATABASE_URL: 'postgres://ola:secret@/club?host=/run/pg' }, 'Data         Postgres at /run/pg/club\n'],
  [{ FOURFOLD_ADMIN_TOKEN: 'secret' }, 'Admin token  from FOURFOLD_ADMIN_TOKEN\n'],
  [{ HOST: '0.0.0.0' }, 'Network      open to others'],
  [{ HOST: 'club.example' }, 'Network      open to whoever can reach club.example\n'],
])('with %j says %j, and no secret', (environment, line) => {
  const text = welcome('http://127.0.0.1:3000', readSettings(environment));

  expect(text).toContain(line);
  expect(text).not.toContain('secret');
});
