import { beforeAll, describe, expect, it } from '@jest/globals';
import { holdLock, runSql } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, startService } from '../support/service.js';

let service;

beforeAll(async () => {
  service = await startService();
});

const newPlayers = (count) => Promise.all(Array.from({ length: count }, () => service.register()));
const noteOn = async ({ id }, { admin } = service) => (await admin.audit(id)).items.at(-1).note;

async function voided(first, second, note) {
  return service.admin.voidGame((await service.play(first, second, FIRST_WINS)).id, 'cheating', { note });
}

describe('a note that another node writes at the moment of the erasure', () => {
  let other;

  beforeAll(async () => {
    other = await startService({ location: service.location });
  });

  const waiting = (count) =>
    eventually(async () =>
      expect(
        await runSql(
          service.location.url,
          `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`,
        ),
      ).toHaveLength(count),
    );

  /** Each is under way, and waits for the log's lock, before the next is sent. */
  async function together(requests) {
    const lock = `SELECT pg_advisory_xact_lock(x'666f7572'::integer, 1)`;
    const release = await holdLock(service.location.url, lock);
    const sent = [];
    for (const send of requests) await waiting(sent.push(send()));
    await release();
    await Promise.all(sent);
  }

  it.each(['first', 'second'])('is gone, if it commits %s', async (order) => {
    const [jan, ola] = await newPlayers(2);
    const game = await service.play(jan, ola, FIRST_WINS);
    const requests = [
      () => other.admin.voidGame(game.id, 'cheating', { note: 'That was Jan' }),
      () => service.admin.erase(jan.id),
    ];

    await together(order === 'first' ? requests : requests.reverse());

    expect(await noteOn(game)).toBeNull();
  });

  it('or erases then, fails neither request', async () => {
    const [jan, ola] = await newPlayers(2);
    const game = await voided(jan, ola, 'That was Jan');
    const { position } = (await service.admin.audit(game.id)).items.at(-1);

    await together([() => service.admin.erase(jan.id), () => other.admin.eraseNote(position)]);

    expect(await noteOn(game)).toBeNull();
  });
});
