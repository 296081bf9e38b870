import serveFiles from '@fastify/static';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const ROOT = join(dirname(createRequire(import.meta.url).resolve('fourfold/package.json')), 'dist/web');

/** Nothing inline and nothing from elsewhere. Trusted Types also rules out turning any text into markup. */
const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

export async function serveWebApp(app: NestFastifyApplication): Promise<void> {
  await app
    .getHttpAdapter()
    .getInstance()
    .register(async (files) => {
      files.addHook('onRoute', (route) => {
        route.config = { ...route.config, queue: 'cheapReads' };
      });
      await files.register(serveFiles, {
        root: ROOT,
        // A route for each file, so that any other path is still answered with a problem.
        wildcard: false,
        preCompressed: true,
        globIgnore: ['**/*.{br,gz}'],
        decorateReply: false,
        cacheControl: false,
        setHeaders: (reply, path) => {
          // The name of each asset has a hash of its contents.
          const isAsset = dirname(path) !== ROOT;
          reply
            .header('content-security-policy', POLICY)
            .header('cache-control', isAsset ? 'max-age=31536000, immutable' : 'no-cache');
        },
      });
    });
}
