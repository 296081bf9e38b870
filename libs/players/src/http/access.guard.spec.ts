import { expect, it } from '@jest/globals';
import { Controller, Get } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { Test } from '@nestjs/testing';
import { DatabaseModule, isUnavailable } from '#database';
import { EVENT_STORE_SCHEMA } from '#event-store';
import { Access, createAdapter, ProblemFilter } from '#http';
import { openDatabase } from '../../../../test/support/databases.js';
import { PLAYERS_SCHEMA, PlayersModule } from '../index.js';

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
  const database = await openDatabase([EVENT_STORE_SCHEMA, PLAYERS_SCHEMA]);
  const module = await Test.createTestingModule({
    imports: [
      CqrsModule.forRoot(),
      DatabaseModule.forRoot(database),
      PlayersModule.forRoot({ adminToken: 'admin' }),
    ],
    controllers: [CarelessController],
  }).compile();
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
