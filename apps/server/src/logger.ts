import type { LoggerService } from '@nestjs/common';
import { type Level, pino, stdTimeFunctions } from 'pino';

/** Nest's account of its own wiring, which is only of use when debugging. */
const NEST_START_UP = new Set<unknown>([
  'NestFactory',
  'InstanceLoader',
  'RoutesResolver',
  'RouterExplorer',
  'NestApplication',
]);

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

  // Nest passes the name of the logger last.
  const at =
    (severity: Level) =>
    (entry: unknown, ...rest: unknown[]): void => {
      const context = rest.at(-1);
      const fields = typeof entry === 'string' ? { msg: entry } : (entry as object);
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
