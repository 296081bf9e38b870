import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { defaultClientConditions } from 'vite';

/** The server sends whichever of these the browser takes. Browsers take Brotli only over HTTPS. */
const compress = {
  name: 'compress',
  writeBundle({ dir }, files) {
    for (const [name, { code, source }] of Object.entries(files)) {
      writeFileSync(join(dir, `${name}.br`), brotliCompressSync(code ?? source));
      writeFileSync(join(dir, `${name}.gz`), gzipSync(code ?? source, { level: 9 }));
    }
  },
};

export default {
  // Relative, so that the app works under any path that a proxy gives it.
  base: './',
  logLevel: 'warn',
  plugins: [compress],
  resolve: {
    conditions: ['fourfold-source', ...defaultClientConditions],
    // Their usual builds need Node's Buffer.
    alias: {
      'csv-parse/sync': 'csv-parse/browser/esm/sync',
      'csv-stringify/sync': 'csv-stringify/browser/esm/sync',
    },
  },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: URL.
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
  },
  server: { proxy: { '/v1': 'http://127.0.0.1:3000' } },
};
