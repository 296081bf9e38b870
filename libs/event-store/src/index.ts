export { type Change, CommandRunner } from './commands/command-runner.js';
export { EVENT_STORE_SCHEMA, EventStoreModule } from './event-store.module.js';
export { EventSchemas } from './log/event-schemas.js';
export type { Recorded } from './log/events.js';
export { LogReader } from './log/log-reader.js';
export { LogWriter } from './log/log-writer.js';
export type { Projected, Projection } from './projections/projection.js';
export { Projections } from './projections/projections.js';
