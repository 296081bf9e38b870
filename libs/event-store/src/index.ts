export { type Aggregate, type Decided, idOf, type Past, streamOf } from './aggregates/aggregate.js';
export { Aggregates } from './aggregates/aggregates.js';
export { emptyFold, extend, extendInTurns, type Fold, appendAfter } from './aggregates/folds.js';
export { IdempotencyKeyReused, type Request } from './aggregates/keys.js';
export { KeyedQueue } from './aggregates/keyed-queue.js';
export { type Change, Overtaken, Repository } from './aggregates/repository.js';
export { Cache, type CacheOptions } from './cache.js';
export { EventStore } from './event-store.js';
export { EVENT_STORE_SCHEMA, EventStoreModule } from './event-store.module.js';
export { AppendHealth } from './log/append-health.js';
export { Batcher } from './log/batcher.js';
export { canonicalJson, sha256 } from './log/canonical-json.js';
export { digestOf, EMPTY_HEAD, hashedFields, isChained, link } from './log/chain.js';
export {
  type AsStored,
  type HashedEvent,
  isInCategory,
  type Logged,
  type Recorded,
  type StoredEvent,
} from './log/events.js';
export { LogReader } from './log/log-reader.js';
export { eventsSql, hasHeadSql, HEAD_POSITION_SQL, HEAD_SQL, versionSql } from './log/log-sql.js';
export { Feed, REST_MS } from './log/feed.js';
export { LogWriter, type InlineRow } from './log/log-writer.js';
export { StoredEvents } from './log/stored-events.js';
export { type Place, type SideRow, SideTable } from './log/side-table.js';
export { Texts } from './log/texts.js';
export { StreamCache } from './stream-cache.js';
export { giveWay, readInTurn } from './turns.js';
export { Pacer } from './pacer.js';
export { readPages } from './pages.js';
export type { Projected, Projection } from './projections/projection.js';
export { Projections } from './projections/projections.js';
export type { Difference } from './projections/compare-page.js';
export { CannotCompare, type ScratchCopy } from './projections/scratch-copy.js';
export { livePositionSql } from './projections/checkpoints.js';
export type { Reactor } from './reactors/reactor.js';
export { Reactors } from './reactors/reactors.js';
export type { DueQuery, DueWork } from './due-work/due-work.js';
export { Poller } from './due-work/poller.js';
