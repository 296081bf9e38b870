import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { verified } from '../../support/admin.js';
import { countsOf, ratingAfter, recount } from '../../support/recount.js';
import { allPages } from '../../support/service.js';

const keyHashOf = ({ actor, key }) =>
  createHash('sha256')
    .update(JSON.stringify([actor, key]))
    .digest('hex');

const essence = ({ version, type, data, at }) => ({ version, type, data, at });

/** Holds what the clients were told against the log. Resolves with what is wrong, by invariant, and with some counts. */
export async function audit({ commands, surprises }, admin, reader) {
  const log = (await allPages((page) => admin.events(page), 500)).flat();
  const [byKey, byRequest] = [new Map(), new Map()];
  for (const event of log) {
    if (event.keyHash) byKey.set(event.keyHash, event);
    byRequest.set(event.requestId, [...(byRequest.get(event.requestId) ?? []), event]);
  }

  const wrong = { lost: [], storedThoughRefused: [], answeredTwoWays: [], neverAcknowledged: [] };
  const acknowledged = new Set();
  let [answeredFromLog, lostInFailover] = [0, 0];
  for (const command of commands) {
    const [{ game }, ...others] = command.answers;
    const stored = byKey.get(keyHashOf(command));
    if (command.isInDoubt) {
      acknowledged.add(stored?.requestId);
      if (game && !stored) lostInFailover++;
      continue;
    }
    if (others.some((other) => !isDeepStrictEqual(other.game, game))) wrong.answeredTwoWays.push(command);
    if (!game && stored) wrong.storedThoughRefused.push(command);
    if (!game) continue;

    const events = byRequest.get(stored?.requestId)?.filter(({ stream }) => stream === `game-${game.id}`);
    if (!isDeepStrictEqual(events?.map(essence), game.events.map(essence))) wrong.lost.push(command);
    acknowledged.add(stored?.requestId);
    if (command.failures > 0 && command.answers.every(({ requestId }) => requestId !== stored?.requestId))
      answeredFromLog++;
  }
  // A command that took effect twice shows here, under the request id of its other attempt.
  wrong.neverAcknowledged = log.filter(
    ({ stream, requestId }) => !stream.startsWith('player-') && !acknowledged.has(requestId),
  );

  const { findings } = await verified(admin);
  const refused = commands.filter(({ answers }) => answers[0].refusal).length;
  return {
    wrong: { ...wrong, surprises, misranked: await misranked(log, reader), findings },
    counts: {
      acknowledged: commands.length - refused,
      refused,
      retried: commands.filter(({ failures }) => failures > 0).length,
      answeredFromLog,
      inDoubt: commands.filter(({ isInDoubt }) => isInDoubt).length,
      lostInFailover,
    },
    log,
  };
}

async function misranked(log, reader) {
  const { ranked, sidesOf } = recount(log);
  const { items } = await reader.ranking({ limit: 500 });
  const standings = new Map(items.map((standing) => [standing.player.id, standing]));

  return [...new Set([...ranked, ...standings.keys()])].filter((id) => {
    const expected = {
      ...countsOf(sidesOf(id)),
      rating: Math.round(10 * ratingAfter(sidesOf(id)).rating) / 10,
    };
    return Object.entries(expected).some(([figure, value]) => standings.get(id)?.[figure] !== value);
  });
}
