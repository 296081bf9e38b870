import { isDeepStrictEqual } from 'node:util';
import type { Finding, VerifyProgress } from '#contract';
import { CannotCompare, type Difference, type Projections, type ScratchCopy } from '#event-store';
import type { PlayerArchive } from '#players';

export async function* checkProjection(
  copy: ScratchCopy,
  projections: Projections,
): AsyncGenerator<Finding | VerifyProgress> {
  const projection = copy.name;
  const status = (await projections.statuses()).find(({ name }) => name === projection);
  if (status?.state === 'halted')
    yield finding(
      { projection },
      `The ${projection} projection is halted by the event at position ${(status.rebuildPosition ?? status.position) + 1}.`,
    );

  const compared = new Map<string, number>();
  try {
    for await (const { table, rows, differences } of copy.compare()) {
      for (const difference of differences)
        yield finding({ projection, table, row: difference.key }, describe(difference));
      const done = rows + (compared.get(table) ?? 0);
      compared.set(table, done);
      yield { kind: 'progress', step: table, done, total: null };
    }
  } catch (error) {
    if (!(error instanceof CannotCompare)) throw error;
    yield finding({ projection }, `The ${projection} projection ${error.message}.`);
  }
}

export async function checkPlayers(players: PlayerArchive, limit: number): Promise<Finding[]> {
  const statuses = (await players.mismatches(limit)).map(({ id, stored, logged }) =>
    finding(
      { table: 'players', row: { id } },
      `Player ${id} is ${stored ?? 'missing'} in the players table, and ${logged ?? 'unknown'} in the log.`,
    ),
  );
  const merges = (await players.mergeMismatches(limit)).map(({ id, stored, logged }) =>
    finding(
      { table: 'players', row: { id } },
      `Player ${id} is merged into ${stored ?? 'nobody'} in the players table, and into ${logged ?? 'nobody'} in the log.`,
    ),
  );
  const bots = (await players.botMismatches(limit)).map(({ id, stored }) =>
    finding(
      { table: 'players', row: { id } },
      `Player ${id} is a ${stored ? 'bot' : 'person'} in the players table, and a ${stored ? 'person' : 'bot'} in the log.`,
    ),
  );
  return [...statuses, ...merges, ...bots];
}

function describe({ table, key, live, fresh }: Difference): string {
  const row = `The row of ${table} with ${Object.entries(key)
    .map((pair) => pair.join(' '))
    .join(', ')}`;
  if (!live) return `${row} is missing.`;
  if (!fresh) return `${row} does not come from the log.`;
  return `${row} has ${changes(live, fresh).join('; ')}.`;
}

function changes(live: object, fresh: object, path = ''): string[] {
  const [has, should] = [
    new Map<string, unknown>(Object.entries(live)),
    new Map<string, unknown>(Object.entries(fresh)),
  ];

  return [...new Set([...has.keys(), ...should.keys()])].flatMap((name) => {
    const [value, expected] = [has.get(name), should.get(name)];
    if (isDeepStrictEqual(value, expected)) return [];
    if (isRecord(value) && isRecord(expected)) return changes(value, expected, `${path}${name}.`);
    return `${path}${name} ${show(value)}, where the log gives ${show(expected)}`;
  });
}

function isRecord(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function show(value: unknown): string {
  const text = value === undefined ? 'nothing' : JSON.stringify(value);
  return text.length > 100 ? `${text.slice(0, 100)}...` : text;
}

function finding(place: Pick<Finding, 'projection' | 'table' | 'row'>, message: string): Finding {
  return { kind: 'finding', layer: 'read-models', ...place, message };
}
