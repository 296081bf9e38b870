import type { Server } from '#server';
import { Failure } from './failure.js';

/** The service is loaded only here, so that commands which do not need it start quickly. */
export async function startServerWith(
  env: NodeJS.ProcessEnv,
  now?: () => number,
): Promise<Server & { welcome: string }> {
  const { CannotStart, readSettings, startServer, welcome } = await import('#server');
  try {
    const settings = readSettings(env);
    const server = await startServer(settings, now);
    return { ...server, welcome: welcome(server.url, settings) };
  } catch (error) {
    throw error instanceof CannotStart ? new Failure(error.message) : error;
  }
}
