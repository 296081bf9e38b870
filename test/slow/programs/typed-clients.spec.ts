import { beforeAll, expect, it } from '@jest/globals';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { OPENAPI_FILE } from '../../support/contract.js';
import { temporaryDirectory } from '../../support/directories.js';
import { fromRoot, runProgram } from '../../support/processes.js';

const project = temporaryDirectory();
const require = createRequire(import.meta.url);
const folderOf = {
  fetch: dirname(require.resolve('openapi-fetch/package.json')),
  generator: dirname(require.resolve('openapi-typescript/package.json')),
};
const run = (...args) => runProgram(process.execPath, args).ended;

beforeAll(async () => {
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(fromRoot(''), join(project, 'node_modules/fourfold'));
  symlinkSync(folderOf.fetch, join(project, 'node_modules/openapi-fetch'));

  expect(
    await run(join(folderOf.generator, 'bin/cli.js'), OPENAPI_FILE, '-o', join(project, 'api.d.mts')),
  ).toMatchObject({ code: 0 });
});

async function expectToCompile(source) {
  const file = join(project, 'program.mts');
  writeFileSync(file, source);
  const flags =
    '--ignoreConfig --noEmit --strict --noUncheckedIndexedAccess --module nodenext --target es2023';

  expect(await run(require.resolve('typescript/bin/tsc'), ...flags.split(' '), file)).toMatchObject({
    code: 0,
    stdout: '',
  });
}

const READS_EVENTS = `
  for (const event of events) {
    if (event.type === 'DiscDropped') {
      event.data.column satisfies number;
      // @ts-expect-error
      event.data.column satisfies string;
    } else if (event.type === 'GameWon') event.data.winner satisfies 'red' | 'green';
    else if (event.type === 'NotInventedYet') console.log(event.data['anything']);

    switch (event.type) {
      case 'GameCreated':
        event.data.clock?.initialSeconds satisfies number | undefined;
    }
    // @ts-expect-error
    event.data.column satisfies number;
  }`;

it('a client made from the OpenAPI document reads replies as JSON, and events by their type', async () => {
  await expectToCompile(`
    import createClient from 'openapi-fetch';
    import type { paths } from './api.mjs';

    const client = createClient<paths>();
    const created = await client.POST('/v1/games');
    if (!created.data) throw new Error(created.error.code);
    created.data.id satisfies string;
    (await client.GET('/v1/rankings')).data?.total satisfies number | undefined;

    type Event = (typeof created.data.events)[number];
    const isDrop = (event: Event): event is Extract<Event, { type: 'DiscDropped' }> => event.type === 'DiscDropped';
    for (const event of created.data.events) {
      if (isDrop(event)) event.data.column satisfies number;
      else if (event.type === 'NotInventedYet') console.log(event.data['anything']);
    }`);
});

it('a client made from it may leave out each optional field of a request', async () => {
  const { schemas } = JSON.parse(readFileSync(OPENAPI_FILE, 'utf8')).components;
  const requests = Object.entries(schemas).filter(([name]) => name.endsWith('Request'));
  const onlyRequired = ([name, { required = [] }]) =>
    `({ ${required.map((field) => `${field}: given`).join()} }) satisfies components['schemas']['${name}'];`;

  await expectToCompile(`
    import createClient from 'openapi-fetch';
    import type { components, paths } from './api.mjs';

    declare const given: never;
    ${requests.map(onlyRequired).join('\n')}

    const client = createClient<paths>();
    await client.POST('/v1/games', { body: { color: 'green', clock: { initialSeconds: 60 } } });
    // @ts-expect-error
    await client.POST('/v1/games', { body: { clock: {} } });`);
});

it('a reader of that client is told each default', () => {
  expect(readFileSync(join(project, 'api.d.mts'), 'utf8')).toMatch(/Default: `red`\.[^/]*\*\/\s+color\?/);
});

it('the typed client tells an event’s data by its type, and still lets any be read', async () => {
  await expectToCompile(`
    import { FourfoldClient, type GameEvent } from 'fourfold/client';

    const client = new FourfoldClient({ url: '' });
    const admin = client.asAdmin('');
    ${['(await client.createGame()).events', "(await admin.audit('')).items", '(await admin.events()).items']
      .map((events) => `{ const events = ${events}; ${READS_EVENTS} }`)
      .join('\n')}

    export function asReleased(event: GameEvent, type: string, field: string): unknown[] {
      const plain: { type: string; data: Readonly<Record<string, unknown>> } = event;
      const note = event.type === 'NotInventedYet' && typeof event.data['note'] === 'string' && event.data['note'].trim();
      return [plain, note, event.type === type, event.data[field], event.data['column'] as number];
    }`);
});
