import { expect, it } from '@jest/globals';
import { handleCommand } from '../../libs/event-store/src/core/handle-command.js';
import { WrongExpectedVersion } from '../../libs/event-store/src/core/refusals.js';
import { Streams } from '../../libs/event-store/src/core/streams.js';
import { withHint } from './hint.js';

const stream = 'counter-1';
const COUNTER = { evolve: (count = 0) => count + 1 };
const counted = { type: 'Counted', data: {} };

/** Handles a command while another node appends first, that many times. */
async function handleAgainst(rivalAppends) {
  const events = [];
  const log = {
    readStream: async (_, version) => events.slice(version),
    async append() {
      if (events.length === rivalAppends) return { kind: 'stored', position: events.length + 1 };
      events.push({ ...counted, version: events.length + 1, at: 'then' });
      return { kind: 'wrong-version', stream };
    },
  };
  const command = { stream, decide: () => [counted], timeAfter: () => 0, metadata: {} };
  const { kind, error } = await handleCommand(command, new Streams(COUNTER, log, new Map()), log);
  return { kind, error, conflicts: events.length };
}

it('gives up at the fifth conflict', () =>
  withHint(
    'In libs/event-store/src/core/handle-command.ts, count the conflicts, and treat the fifth like any other refusal by the log.',
    async () =>
      expect(await handleAgainst(100)).toEqual({
        kind: 'refused',
        error: new WrongExpectedVersion(stream),
        conflicts: 5,
      }),
  ));

it('still decides again after four', () =>
  withHint('Four conflicts are not yet too many.', async () =>
    expect(await handleAgainst(4)).toEqual({ kind: 'accepted', conflicts: 4 }),
  ));
