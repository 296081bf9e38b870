import { print, type Shell } from './shell.js';
import { startServerWith } from './start-server.js';

export async function serve(shell: Shell): Promise<void> {
  const server = await startServerWith(shell.env);

  await new Promise<void>((resolve) => {
    // The listeners stay: under `npm start`, one Ctrl-C arrives twice, and the second must not cut the stop short.
    for (const signal of ['SIGINT', 'SIGTERM'] as const) shell.on(signal, resolve);
    print(shell.stdout, server.welcome);
  });
  await server.stop();
}
