export type * from '#contract';
export { AdminClient } from './admin-client.js';
export {
  type CommandOptions,
  type KeyOption,
  newCard,
  newKey,
  newKeyToken,
  newToken,
  type NoteOption,
  type SharedOption,
} from './calls.js';
export { FourfoldClient } from './client.js';
export { ConnectionError, isProblem, ProblemError } from './errors.js';
export type { ClientOptions } from './transport.js';
export type { Update, WatchOptions } from './watch.js';
