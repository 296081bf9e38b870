import { expect, it } from '@jest/globals';
import { Controller, Get } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Test } from '@nestjs/testing';
import { isUnavailable } from '#database';
import { Access, createAdapter, ProblemFilter } from '#http';
import { AccessGuard } from './access.guard.js';

@Controller()
class CarelessController {
  @Get('declared')
  @Access('public')
  declared() {
    return 'hello';
  }

  @Get('forgotten')
  forgotten() {
    return 'secret';
  }
}

it('refuses a route that does not say who may call it, even to the admin', async () => {
  const module = await Test.createTestingModule({
    providers: [{ provide: APP_GUARD, useClass: AccessGuard }],
    controllers: [CarelessController],
  })
    .useMocker(() => ({ adminToken: 'admin', anyone: async () => ({ kind: 'admin', role: 'admin' }) }))
    .compile();
  const problems = new ProblemFilter(isUnavailable);
  const app = await module
    .createNestApplication(createAdapter(problems, { trustProxy: false }))
    .useGlobalFilters(problems)
    .init();
  const statusOf = async (url) =>
    (await app.inject({ url, headers: { authorization: 'Bearer admin' } })).statusCode;

  expect([await statusOf('/declared'), await statusOf('/forgotten')]).toEqual([200, 403]);
  await app.close();
});
