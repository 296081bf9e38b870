import { ensureEmptyCluster } from './empty-cluster.js';
import { findServer } from './find-server.js';
import { createTemplate } from './template.js';

export default async function setUp() {
  await ensureEmptyCluster();
  const server = process.env.TEST_DATABASE === 'embedded' ? undefined : await findServer();
  globalThis.postgresServer = server;
  try {
    globalThis.postgresTemplate = await createTemplate(server?.url);
  } catch (error) {
    // Jest runs no teardown after a setup that has failed.
    await server?.stop?.();
    throw error;
  }

  process.env.TEST_SERVER_URL = server?.url ?? '';
  process.env.TEST_TEMPLATE = globalThis.postgresTemplate.name;
  console.log(`\nPostgres: ${server?.description ?? 'embedded. Tests that need a server are skipped'}.\n`);
}
