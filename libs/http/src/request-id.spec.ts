import { expect, it, jest } from '@jest/globals';
import { version } from 'uuid';
import { newRequestId } from './request-id.js';

it('is a UUIDv7 of the present time, and another each time', () => {
  jest.useFakeTimers({ now: 0x0194f0a27c1e });

  const ids = [newRequestId(), newRequestId()];

  expect(ids.map((id) => [version(id), id.slice(0, 13)])).toEqual(Array(2).fill([7, '0194f0a2-7c1e']));
  expect(ids[0]).not.toBe(ids[1]);
});
