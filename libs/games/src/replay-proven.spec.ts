import { expect, it } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { fromRoot } from '../../../test/support/processes.js';
import { replayProven } from './replay-proven.js';

it.each(readdirSync(fromRoot('test/formats')))(
  'each result in the export %s is proven as it was stored',
  (folder) => {
    const lines = readFileSync(fromRoot(`test/formats/${folder}/export.ndjson`), 'utf8')
      .trim()
      .split('\n');
    const events = lines.map((line) => JSON.parse(line)).filter(({ kind }) => kind === 'event');
    const results = events.filter(({ type }) => type === 'GameWon' || type === 'GameDrawn');

    const games = results.map(({ stream }) =>
      replayProven(events.filter((event) => event.stream === stream)),
    );

    expect(results).not.toEqual([]);
    expect(games.map(({ rated, result }) => [rated, result.winner])).toEqual(
      results.map(({ data }) => [data.rated, data.winner ?? null]),
    );
  },
);
