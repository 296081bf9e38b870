import { expect, it } from '@jest/globals';
import { ERROR_STATUS } from '#contract';
import { ColumnFull, ColumnOutOfRange, InvalidBoard } from '#rules';
import * as refusals from './refusals.js';

const kebab = (name) => name.replace(/(?<!^)(?=[A-Z])/g, '-').toLowerCase();

it.each(Object.entries({ ...refusals, ColumnFull, ColumnOutOfRange, InvalidBoard }))(
  '%s has its name as a code of the contract, and a sentence',
  (name, Refusal) => {
    const { code, message } =
      name === 'InvalidBoard'
        ? new Refusal('Too small.')
        : new Refusal(name === 'GameStarted' ? 'cancel' : 'finished', []);

    expect([code, Object.hasOwn(ERROR_STATUS, code)]).toEqual([kebab(name), true]);
    expect(message).toMatch(/^[A-Z].*\.$/);
  },
);
