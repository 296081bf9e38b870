export type * from '#contract';
export { type CommandOptions, FourfoldClient, type KeyOption } from './client.js';
export { ConnectionError, isProblem, ProblemError } from './errors.js';
export type { ClientOptions } from './transport.js';
