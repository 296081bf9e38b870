import { defaultClientConditions } from 'vite';

export default {
  // Relative, so that the app works under any path that a proxy gives it.
  base: './',
  logLevel: 'warn',
  resolve: { conditions: ['fourfold-source', ...defaultClientConditions] },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: URL.
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
  },
  server: { proxy: { '/v1': 'http://127.0.0.1:3000' } },
};
