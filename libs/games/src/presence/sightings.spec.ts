import { beforeEach, expect, it } from '@jest/globals';
import { Sightings } from './sightings.js';

let now, alarms, sightings;

beforeEach(() => {
  [now, alarms] = [0, 0];
  sightings = new Sightings(
    () => now,
    () => alarms++,
  );
});

function seeAt(time) {
  now = time;
  sightings.see('ola');
}

async function saved(which) {
  const times = [];
  await sightings.save(which, async (batch) => times.push(...batch.map(({ seenAt }) => seenAt)));
  return times;
}

it('a first sighting is urgent, and those soon after it wait for one write', async () => {
  seeAt(0);
  expect(await saved('urgent')).toEqual([0]);
  for (const time of [1, 2, 3000]) seeAt(time);

  expect([await saved('urgent'), await saved('all'), await saved('all')]).toEqual([[], [3000], []]);
  expect(alarms).toBe(1);
});

it('the first sighting since a game began is urgent, also if an earlier one was stored meanwhile', async () => {
  seeAt(0);
  await saved('urgent');
  seeAt(100);
  sightings.expect('ola', 200);
  await saved('all');
  seeAt(300);

  expect([alarms, await saved('urgent')]).toEqual([2, [300]]);
});

it('so is one that was made before this node heard of the game', async () => {
  seeAt(0);
  await saved('urgent');
  seeAt(300);
  sightings.expect('ola', 200);

  expect([alarms, await saved('urgent')]).toEqual([2, [300]]);
});

it('a stream counts until it is let go', async () => {
  const release = sightings.hold('ola');
  await saved('all');
  now = 60_000;
  sightings.forgetIdle();
  expect([sightings.holders(), sightings.hasSince('ola', now)]).toEqual([['ola'], true]);

  release();

  expect([sightings.holders(), await saved('urgent')]).toEqual([[], [60_000]]);
});

it('a sighting is kept until it is stored, and not for long after', async () => {
  seeAt(0);
  await expect(sightings.save('urgent', () => Promise.reject(new Error('away')))).rejects.toThrow('away');
  now = 60_000;
  sightings.forgetIdle();
  expect(await saved('urgent')).toEqual([0]);

  sightings.forgetIdle();
  expect(sightings.hasSince('ola', 0)).toBe(false);
});

it('the end of a stream or a request does not bring back a player who is forgotten', async () => {
  const release = sightings.hold('ola');
  sightings.forget('ola');
  sightings.see('ola');
  release();

  expect([sightings.hasSince('ola', 0), await saved('all')]).toEqual([false, []]);
});
