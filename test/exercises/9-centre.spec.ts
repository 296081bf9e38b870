import { expect, it, jest } from '@jest/globals';
import { RequestMethod } from '@nestjs/common';
import { GameCommandBody } from '../../libs/games/src/http/request.dto.js';
import { DropDisc, DropDiscRoute } from '../../libs/games/src/use-cases/drop-disc.js';
import { actor } from '../support/given.js';
import { withHint } from './hint.js';

/** The method that Nest would call, by what `@Post` has noted on it. */
function postedTo(path) {
  return Object.values(Object.getOwnPropertyDescriptors(DropDiscRoute.prototype))
    .map(({ value }) => value)
    .find(
      (method) =>
        Reflect.getMetadata('path', method) === path &&
        Reflect.getMetadata('method', method) === RequestMethod.POST,
    );
}

it('turns POST /v1/games/{id}/centre into the same command as any move', () => {
  const caller = { gameId: 'game', ...actor('ola') };
  const [route, reply] = [{ send: jest.fn() }, { send() {} }];

  return withHint(
    'Copy the method of DropDiscRoute, in libs/games/src/use-cases/drop-disc.ts. Give the copy the path v1/games/:id/centre and a GameCommandBody, and have it send DropDisc for column 4.',
    async () => {
      await postedTo('v1/games/:id/centre')?.call(route, caller, new GameCommandBody(), reply);

      expect(route.send.mock.calls).toEqual([[new DropDisc(caller, 4)]]);
    },
  );
});
