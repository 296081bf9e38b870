import { ReadModel } from '../../libs/event-store/src/subscriptions/projections/read-model.js';
import { atEnd } from './cleanup.js';
import { added, appendTo, newStream } from './event-store.js';

let ledgers = 0;

/**
 * A projection that copies amounts into numbered rows, so that a skipped, repeated or misplaced event shows.
 * Each ledger has its own name, table and category of streams.
 */
export async function createLedger({ database, writer }) {
  const name = `ledger${++ledgers}`;
  await database.query(`CREATE TABLE ${name} (generation integer, line serial, amount integer)`);

  return {
    name,

    /** Runs the projection as one node would. `before` sees each batch, and may fail or delay it. */
    async runOn(store, { version = 1, before = async () => undefined, timing } = {}) {
      const projection = {
        name,
        version,
        reads: { categories: [name] },
        tables: { [name]: ['line'] },
        async apply(events, generation, transaction) {
          const amounts = events.map(({ data }) => data.amount);
          await transaction.query(
            `INSERT INTO ${name} (generation, amount) SELECT $1, unnest($2::integer[]) * $3`,
            [generation, amounts, version],
          );
          await before(amounts, generation);
        },
      };
      const model = new ReadModel(store.database, store, projection, timing);
      await store.start();
      await model.start();
      const stop = atEnd(() => model.stop());

      async function rows() {
        const live = await store.database.query(`
          SELECT amount FROM ${name} JOIN checkpoints USING (generation)
           WHERE projection = '${name}' AND state = 'live' ORDER BY line`);
        return live.map(({ amount }) => amount);
      }
      return {
        stop,
        rows,
        read: async () => ({ eventsBehind: await model.untilFresh(), value: await rows() }),
        status: () => model.status(),
        rebuild: () => model.start({ rebuild: true }),
      };
    },

    add: async (amounts, through = writer) =>
      (await through.append(appendTo(newStream(name), 0, amounts.map(added)))).position,

    generations: () =>
      database.query(
        `SELECT generation, code_version, state, (SELECT count(*) FROM ${name} WHERE generation = checkpoints.generation) AS rows
           FROM checkpoints WHERE projection = $1 ORDER BY generation`,
        [name],
      ),
  };
}
