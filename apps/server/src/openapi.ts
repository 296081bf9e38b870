import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';

const DESCRIPTION = `Connect Four, event-sourced. Register two players, create a game, join it and drop discs.

Columns count from 1 at the left, and rows from 1 at the bottom. Ignore fields and event types that you do not know.`;

export function serveOpenApi(app: INestApplication): void {
  const bearer = { type: 'http', scheme: 'bearer', bearerFormat: 'opaque' } as const;
  const outline = new DocumentBuilder()
    .setTitle('Fourfold')
    .setVersion('1')
    .setDescription(DESCRIPTION)
    .addBearerAuth({ ...bearer, description: 'The token from `POST /v1/players`.' }, 'player')
    .addBearerAuth({ ...bearer, description: 'The admin token.' }, 'admin')
    .build();

  SwaggerModule.setup(
    'docs',
    app,
    () => SwaggerModule.createDocument(app, outline, { operationIdFactory: (_controller, method) => method }),
    {
      jsonDocumentUrl: 'openapi.json',
      raw: ['json'],
      customSiteTitle: 'Fourfold API',
      swaggerOptions: { validatorUrl: null },
    },
  );
}
