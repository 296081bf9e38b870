export { type Aggregate, type Decided, idOf, type Past, streamOf } from './aggregates/aggregate.js';
export { Aggregates } from './aggregates/aggregates.js';
export { emptyFold, extend, type Fold, following } from './aggregates/folds.js';
export type { Request } from './aggregates/idempotency.js';
export { KeyedQueue } from './aggregates/keyed-queue.js';
export { type Change, Overtaken, Repository } from './aggregates/repository.js';
export { EventStore } from './event-store.js';
export { EVENT_STORE_SCHEMA, EventStoreModule } from './event-store.module.js';
export { Batcher } from './log/batcher.js';
export { canonicalJson, sha256 } from './log/canonical-json.js';
export { EMPTY_HEAD, isChained } from './log/chain.js';
export {
  type AsStored,
  isInCategory,
  type Logged,
  type NewEvent,
  type Recorded,
  type StoredEvent,
} from './log/events.js';
export { LogReader } from './log/log-reader.js';
export { eventsSql, HEAD_SQL, versionSql } from './log/log-sql.js';
export { Feed, REST_MS } from './log/feed.js';
export { LogWriter, type RowWrite } from './log/log-writer.js';
export { StoredEvents } from './log/stored-events.js';
export { StreamCache } from './stream-cache.js';
export { Pacer } from './pacer.js';
export type { Projected, Projection } from './projections/projection.js';
export { Projections } from './projections/projections.js';
export type { Difference } from './projections/compare-page.js';
export { CannotCompare, type ScratchCopy } from './projections/scratch-copy.js';
export { livePositionSql } from './projections/checkpoints.js';
export type { Reactor } from './reactors/reactor.js';
export { Reactors } from './reactors/reactors.js';
export type { DueQuery, DueWork } from './due-work/due-work.js';
export { Poller } from './due-work/poller.js';
