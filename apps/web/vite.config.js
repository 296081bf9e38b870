import { defaultClientConditions } from 'vite';

export default {
  // Relative, so that the app works under any path that a proxy gives it.
  base: './',
  logLevel: 'warn',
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
