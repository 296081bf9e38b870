import { beforeAll, beforeEach, expect, it, jest } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { createDatabase, describeOnServer } from '../../../../../test/support/databases.js';
import { added, appendTo, newStream, openStore, range } from '../../../../../test/support/event-store.js';
import { Generations } from './generations.js';

let location, store, name;

beforeAll(async () => {
  location = await createDatabase();
  store = await openStore(location);
  await store.writer.append(appendTo(newStream(), 0, range(1, 10).map(added)));
});
beforeEach(() => (name = randomUUID()));

const ofVersion = (version, { database } = store) => new Generations(database, { name, version, tables: {} });
const generations = () => ofVersion(1).all();
const states = async () => (await generations()).map(({ state }) => state);
const nothing = async () => undefined;

async function liveAndBuilding() {
  await ofVersion(1).begin({ rebuild: false });
  await ofVersion(1).begin({ rebuild: true });
  return generations();
}

it('applies nothing from a position that the checkpoint has left', async () => {
  const [live] = await liveAndBuilding();
  const apply = jest.fn(nothing);

  expect([await ofVersion(1).advance(live, 5, apply), await ofVersion(1).advance(live, 9, apply)]).toEqual([
    5, 0,
  ]);
  expect(apply).toHaveBeenCalledTimes(1);
});

it('applies nothing to a generation that was retired meanwhile', async () => {
  const [, building] = await liveAndBuilding();
  await ofVersion(2).begin({ rebuild: false });

  expect(await ofVersion(1).advance(building, 5)).toBe(0);
});

it('does not flip to a generation that is behind the live one', async () => {
  const [live, building] = await liveAndBuilding();
  await ofVersion(1).advance(live, 5);
  await ofVersion(1).advance(building, 4);

  await ofVersion(1).makeLive(building);
  expect(await states()).toEqual(['live', 'building']);

  await ofVersion(1).advance({ ...building, position: 4 }, 5);
  await ofVersion(1).makeLive(building);
  expect(await states()).toEqual(['retired', 'live']);
});

it('flips away from a live generation that is beyond the end of the log', async () => {
  const [live, building] = await liveAndBuilding();
  await ofVersion(1).advance(live, 12);
  await ofVersion(1).advance(building, 10);

  await ofVersion(1).makeLive(building);

  expect(await states()).toEqual(['retired', 'live']);
});

describeOnServer('on several nodes at once', () => {
  it('one generation is begun, and it is flipped to once', async () => {
    const stores = [store, await openStore(location), await openStore(location)];

    for (let round = 0; round < 10; round++) {
      name = randomUUID();
      const nodes = stores.map((node) => ofVersion(1, node));
      await Promise.all(nodes.map((node) => node.begin({ rebuild: false })));
      await Promise.all(nodes.map((node) => node.begin({ rebuild: true })));
      const [, building] = await generations();
      await Promise.all(nodes.map((node) => node.makeLive(building)));

      expect(await states()).toEqual(['retired', 'live']);
    }
  });
});

it('applies no batch that was read under a head which the log has lost', async () => {
  const [live] = await liveAndBuilding();

  expect(await ofVersion(1).advance({ ...live, head: { position: 5, hash: 'ab'.repeat(32) } }, 5)).toBe(0);
});
