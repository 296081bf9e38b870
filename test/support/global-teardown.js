export default async function tearDown() {
  await globalThis.postgresTemplate.drop();
  await globalThis.postgresServer?.stop?.();
}
