export { type Aggregate, type Decided, idOf, type Past, streamOf } from './core/aggregate.js';
export { Aggregates } from './aggregates.js';
export type { Decide } from './core/handle-command.js';
export { emptyFold, extend, extendInTurns, type Fold, appendAfter } from './core/folds.js';
export type { InlineRow, StreamAppend } from './core/event-log.js';
export { keyHashOf, type Request } from './core/idempotency.js';
export {
  IdempotencyKeyReused,
  MissingEvent,
  retryOnConflict,
  RowRefused,
  WrongExpectedVersion,
} from './core/refusals.js';
export { KeyedQueue } from './keyed-queue.js';
export { type Change, Repository } from './core/repository.js';
export { BY_STREAM, Cache } from './cache.js';
export { EventStore } from './event-store.js';
export { EVENT_STORE_SCHEMA, EventStoreModule } from './event-store.module.js';
export { AppendHealth } from './postgres/append-health.js';
export { Batcher, shared } from './batcher.js';
export { canonicalJson, sha256 } from './canonical-json.js';
export { digestOf, EMPTY_HEAD, hashedFields, type Head, isChained, link } from './postgres/chain.js';
export {
  type AsStored,
  type HashedEvent,
  isInCategory,
  type Logged,
  type Recorded,
  type StoredEvent,
} from './core/events.js';
export { LogReader } from './postgres/log-reader.js';
export {
  eventsSql,
  hashAtSql,
  hasHeadSql,
  HEAD_POSITION_SQL,
  HEAD_SQL,
  positionAtSql,
  versionSql,
} from './postgres/log-sql.js';
export { Feed } from './postgres/feed.js';
export { LogWriter } from './postgres/log-writer.js';
export { LogLoader } from './postgres/log-loader.js';
export { StoredEvents } from './postgres/stored-events.js';
export { type Place, type SideRow, SideTable } from './postgres/side-table.js';
export { textRow, Texts } from './postgres/texts.js';
export { giveWay, readInTurn } from './turns.js';
export { Pacer } from './pacer.js';
export { readPages } from './pages.js';
export type { Projected, Projection } from './subscriptions/projections/projection.js';
export { Projections } from './subscriptions/projections/projections.js';
export type { Difference } from './subscriptions/projections/compare-page.js';
export { CannotCompare, type ScratchCopy } from './subscriptions/projections/scratch-copy.js';
export { livePositionSql } from './subscriptions/projections/generations.js';
export { NotRebuiltYet } from './subscriptions/projections/read-model.js';
export {
  type Checkpoint,
  checkpointSql,
  isLostSql,
  moveSql,
  type NamedCheckpoint,
} from './subscriptions/checkpoint.js';
export {
  type Batch,
  REST_MS,
  RETRY_MS,
  type Subscriber,
  Subscription,
} from './subscriptions/subscription.js';
export type { Reactor } from './subscriptions/reactors/reactor.js';
export { Reactors } from './subscriptions/reactors/reactors.js';
export type { Due, DueQuery, DueWork } from './subscriptions/due-work/due-work.js';
export { Poller } from './subscriptions/due-work/poller.js';
