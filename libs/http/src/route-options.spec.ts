import { expect, it } from '@jest/globals';
import { Controller, Post, Req } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { MAX_BATCH_BYTES } from '#contract';
import { createAdapter } from './adapter.js';
import { Endpoint } from './endpoint.js';
import { RouteOptions } from './route-options.js';

const endpoint = ({ reply, ...options } = {}) =>
  Endpoint({ summary: 'Try', access: 'public', reply: { description: 'Tried.', ...reply }, ...options });

/** The options that Fastify has for a request to a route with these decorators. */
async function optionsWith(first, second = () => undefined) {
  let seen;
  @Controller()
  class TryRoute {
    @Post('try')
    @first
    @second
    post(@Req() { routeOptions: { config, bodyLimit } }) {
      seen = { ...config, bodyLimit };
    }
  }

  const module = { module: TryRoute, controllers: [TryRoute] };
  const app = await NestFactory.create(module, createAdapter(undefined, { trustProxy: false }), {
    logger: false,
    bodyParser: false,
  });
  await app.init();
  await app.inject({ method: 'POST', url: '/try' });
  await app.close();
  return seen;
}

it('a batch keeps its text', async () => {
  expect(await optionsWith(endpoint({ isBatch: true, reply: { text: String } }))).toMatchObject({
    bodyLimit: MAX_BATCH_BYTES,
    toText: String,
  });
});

it('a stream from a projection keeps its queue and its staleness', async () => {
  expect(await optionsWith(endpoint({ projected: true, reply: { isStream: true } }))).toMatchObject({
    projected: true,
    queue: 'streams',
  });
});

it.each(['before', 'after'])('options that are given %s the endpoint add to its own', async (place) => {
  const decorators = [RouteOptions({ rateLimit: false }), endpoint({ access: 'reader' })];

  expect(await optionsWith(...(place === 'before' ? decorators : decorators.reverse()))).toMatchObject({
    rateLimit: false,
    isTagged: true,
  });
});

it('an option that is given twice stops the service from loading', async () => {
  await expect(
    optionsWith(RouteOptions({ queue: 'none' }), endpoint({ reply: { isStream: true } })),
  ).rejects.toThrow('TryRoute.post is given the option queue twice.');
});
