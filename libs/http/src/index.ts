export { ACCESS, Access, ACCESS_LEVELS, type AccessLevel } from './access.js';
export { createAdapter } from './adapter.js';
export { CurrentCaller, callerOf, playerIdOf } from './caller.js';
export { Endpoint, type EndpointOptions, schemaRef } from './endpoint.js';
export { IsBoard, IsPlayer, IsTime, IsZone } from './input/decorators.js';
export { IsNote, IsTitle } from './input/free-text.js';
export { EmptyBody, readJsonBody } from './input/json-body.js';
export { InputPipe, ValidatedOnce } from './input/input.pipe.js';
export { InvalidRequest } from './input/invalid-request.js';
export { IsList } from './input/list.js';
export { fieldsOf, IsNullable } from './input/fields.js';
export { asInteger, asWord, Normalise } from './input/normalise.js';
export { LAST_EVENT_ID, resumesAfter, startWithin, StreamQuery } from './input/resume.js';
export { type CsvTable, ListQuery, sendList } from './output/csv.js';
export { type EventStream, frame } from './output/event-stream.js';
export { EventStreams, type StreamPlace } from './output/event-streams.js';
export { wantsHtml } from './output/html.js';
export { type Figure, sendTablePage, type TablePage, TableQuery } from './output/table-page.js';
export { momentText, periodText } from './output/time-text.js';
export { sendLines } from './output/stream.js';
export { problemFor } from './output/problem.js';
export { ProblemFilter } from './output/problem.filter.js';
export { RateLimited, Unavailable } from './output/refusals.js';
export { FormatQuery } from './output/text.js';
export {
  cursorAt,
  ID_CURSOR,
  IsCursor,
  pageText,
  NUMBER_AND_ID_CURSOR,
  NUMBER_CURSOR,
  PageQuery,
  readCursor,
  toPage,
} from './paging.js';
export { queueOf, RouteOptions } from './route-options.js';
export { FairQueue } from './sharing/fair-queue.js';
export { ReadQueue } from './sharing/read-queue.js';
export { addressOf, CallerGone, CurrentRequester, type Requester, requesterOf } from './sharing/requester.js';
export { Route, useCasesBeside } from './use-cases.js';
export { SendDirectly } from './output/send-directly.js';
