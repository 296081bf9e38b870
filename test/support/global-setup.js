import { ensureEmptyCluster } from './empty-cluster.js';
import { findServer } from './find-server.js';

export default async function setUp() {
  await ensureEmptyCluster();
  const server = process.env.TEST_DATABASE === 'embedded' ? undefined : await findServer();

  process.env.TEST_SERVER_URL = server?.url ?? '';
  globalThis.postgresServer = server;
  console.log(`\nPostgres: ${server?.description ?? 'embedded. Tests that need a server are skipped'}.\n`);
}
