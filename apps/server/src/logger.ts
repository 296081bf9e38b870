import { Logger, type LoggerService } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import { type Level, pino, stdTimeFunctions } from 'pino';
import { playerIdOf } from '#http';

/** Nest's account of its own wiring, which is only of use when debugging. */
const NEST_START_UP = new Set<unknown>([
  'NestFactory',
  'InstanceLoader',
  'RoutesResolver',
  'RouterExplorer',
  'NestApplication',
]);

/** While the database is away, every poller and every request has the same thing to say. */
const WARN_AGAIN_AFTER_MS = 10_000;

/** One JSON object a line, on standard error. */
export function createLogger(level: string): LoggerService {
  const logger = pino(
    {
      level,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    process.stderr,
  );

  const recentWarnings = new LRUCache<string, true>({ max: 100, ttl: WARN_AGAIN_AFTER_MS });

  // Nest passes the name of the logger last.
  const at =
    (severity: Level) =>
    (entry: unknown, ...rest: unknown[]): void => {
      const context = rest.at(-1);
      const fields = typeof entry === 'string' ? { msg: entry } : (entry as { msg?: string });
      if (severity === 'warn') {
        if (recentWarnings.has(String(fields.msg))) return;
        recentWarnings.set(String(fields.msg), true);
      }
      logger[severity === 'info' && NEST_START_UP.has(context) ? 'debug' : severity]({ context, ...fields });
    };
  return {
    verbose: at('trace'),
    debug: at('debug'),
    log: at('info'),
    warn: at('warn'),
    error: at('error'),
    fatal: at('fatal'),
  };
}

/** By route, and never by URL, which can hold a name, or a token that was put there by mistake. */
export function logRequest({ request, statusCode }: FastifyReply, milliseconds: number): void {
  new Logger('Http').debug({
    msg: 'Request answered',
    requestId: request.id,
    method: request.method,
    route: request.routeOptions.url,
    status: statusCode,
    player: playerIdOf(request),
    milliseconds: Math.round(milliseconds),
  });
}
