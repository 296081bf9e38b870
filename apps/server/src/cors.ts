import type { NestFastifyApplication } from '@nestjs/platform-fastify';

/** Tokens travel in a header that a page sets itself, so no credentials are allowed, and none are needed. */
export function allowOrigins(app: NestFastifyApplication, origins: readonly string[]): void {
  app.enableCors({
    origin: origins.includes('*') ? '*' : [...origins],
    methods: ['GET', 'HEAD', 'POST', 'PATCH', 'DELETE'],
    exposedHeaders: ['Content-Disposition', 'ETag', 'Fourfold-Stale', 'Retry-After', 'X-Request-Id'],
    maxAge: 7200,
    strictPreflight: false,
  });
}
