export default async function tearDown() {
  try {
    await globalThis.postgresTemplate.drop();
  } finally {
    await globalThis.postgresServer?.stop?.();
  }
}
