import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { type AddressInfo, isIPv6 } from 'node:net';
import { ShutOutRepeater } from '#backups';
import { isDamage, isUnavailable } from '#database';
import { LogWriter } from '#event-store';
import { CannotStart } from './cannot-start.js';
import { createApp } from './create-app.js';
import { withKeptSecrets } from './kept-secrets.js';
import { logDamage, openDatabase } from './open-database.js';
import type { Settings } from './settings.js';

const LOOPBACK_OF = new Map([
  ['0.0.0.0', '127.0.0.1'],
  ['::', '::1'],
]);

export interface Server {
  /** Where this machine reaches it. */
  readonly url: string;
  /** Lets requests in flight finish, and then closes the database. */
  stop(): Promise<void>;
}

/** Throws `CannotStart` for anything that its operator can mend. `now` gives the time that events bear. */
export async function startServer(settings: Settings, now?: () => number): Promise<Server> {
  const database = await openDatabase(settings);
  let app: NestFastifyApplication | undefined;
  const stop = async (): Promise<void> => {
    await app?.close();
    await database.close();
  };

  try {
    app = await createApp(database, withKeptSecrets(settings));
    if (now) app.get(LogWriter).now = now;
    await app.init();
    // An import may have been cut off.
    const repeater = app.get(ShutOutRepeater);
    await repeater.repeat(await repeater.pending());
    logDamage(database);
    return { url: await listen(app, settings), stop };
  } catch (error) {
    await stop();
    if (isDamage(error)) throw new CannotStart(database.describeDamage(error), { cause: error });
    if (!isUnavailable(error)) throw error;
    throw new CannotStart(`Cannot use the database: ${(error as Error).message}.`, { cause: error });
  }
}

/** Through Fastify, because Nest's `listen` also logs a failure, which would say the same thing twice. */
async function listen(app: NestFastifyApplication, { host, port }: Settings): Promise<string> {
  const fastify = app.getHttpAdapter().getInstance();
  try {
    await fastify.listen({ host, port });
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    throw new CannotStart(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use: stop the program that has it, or set PORT to another.`
        : `Cannot listen on HOST ${host} and PORT ${port}: ${message}.`,
      { cause },
    );
  }
  const reachable = LOOPBACK_OF.get(host) ?? host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${(fastify.server.address() as AddressInfo).port}`;
}
