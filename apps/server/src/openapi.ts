import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { REPLY_SCHEMAS } from './reply-schemas.generated.js';

const DESCRIPTION = `Connect Four, event-sourced. Register two players, create a game, join it and drop discs.

Columns count from 1 at the left, and rows from 1 at the bottom. Ignore fields and event types that you do not know.

An error is an RFC 9457 problem. Act on its \`code\`: each route lists those that it can answer with.

A reply is JSON unless \`format\` or \`Accept\` asks for a type under its \`x-content-on-request\`. Every error can be had as text.`;

const PAGE_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

export function serveOpenApi(app: NestFastifyApplication): void {
  const bearer = { type: 'http', scheme: 'bearer', bearerFormat: 'opaque' } as const;
  const outline = new DocumentBuilder()
    .setTitle('Fourfold')
    .setVersion('1')
    .setDescription(DESCRIPTION)
    .addBearerAuth({ ...bearer, description: 'The token from `POST /v1/players`.' }, 'player')
    .addBearerAuth({ ...bearer, description: 'The admin token, or the token of a key.' }, 'admin')
    .build();
  outline.components = { ...outline.components, schemas: REPLY_SCHEMAS };

  const fastify = app.getHttpAdapter().getInstance();
  fastify.addHook('onRoute', (route) => {
    if (!/^\/docs\b/.test(route.url)) return;
    route.onRequest = (_request, reply, done) => {
      reply.header('content-security-policy', PAGE_POLICY);
      done();
    };
  });

  const describe = (): OpenAPIObject =>
    withDefaultsInWords(
      SwaggerModule.createDocument(app, outline, {
        autoTagControllers: false,
        operationIdFactory: (_controller, method) => method,
      }),
    );
  SwaggerModule.setup('docs', app, describe, {
    raw: false,
    customSiteTitle: 'Fourfold API',
    swaggerOptions: { validatorUrl: null },
  });

  // Nest's own route serialises the whole document for each request.
  let json: Buffer | undefined;
  fastify.get('/openapi.json', (_request, reply) =>
    reply.type('application/json; charset=utf-8').send((json ??= Buffer.from(JSON.stringify(describe())))),
  );
}

/**
 * openapi-typescript takes a field that has a `default` to be required. As the `example`, the value still fills in the
 * body that the page offers to send.
 */
function withDefaultsInWords(document: OpenAPIObject): OpenAPIObject {
  const fields = Object.values(document.components?.schemas ?? {}).flatMap((schema) =>
    'properties' in schema ? Object.values(schema.properties ?? {}) : [],
  );
  for (const field of fields) {
    if (!('default' in field) || field.default === undefined) continue;
    field.description = `${field.description ?? ''} Default: \`${String(field.default)}\`.`.trim();
    field.example ??= field.default as unknown;
    delete field.default;
  }
  return document;
}
