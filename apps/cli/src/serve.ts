import { Failure } from './failure.js';

export async function serve(): Promise<void> {
  // Loaded only here, so that other commands start quickly.
  const { CannotStart, readSettings, startServer, welcome } = await import('#server');

  try {
    const settings = readSettings(process.env);
    const server = await startServer(settings);
    const stopAsked = stopSignal();
    console.log(welcome(server.url, settings));

    await stopAsked;
    await server.stop();
  } catch (error) {
    throw error instanceof CannotStart ? new Failure(error.message) : error;
  }
}

/** The listeners stay: under `npm start`, one Ctrl-C arrives twice, and the second must not cut the stop short. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, resolve);
  });
}
