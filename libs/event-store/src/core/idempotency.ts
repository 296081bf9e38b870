import { actorOf, type Caller } from '#principal';
import { canonicalJson, sha256 } from '../canonical-json.js';
import type { Aggregate } from './aggregate.js';
import type { EventLog, HashedKey, KeyUse } from './event-log.js';
import { isInCategory, type NewEvent } from './events.js';
import { emptyFold, extendInTurns } from './folds.js';
import { type Command, handleCommand, type Outcome } from './handle-command.js';
import { type NothingChanged, RECEIPT, receiptFor } from './receipt.js';
import { errorFor, IdempotencyKeyReused } from './refusals.js';
import type { Streams } from './streams.js';

/**
 * A command's name and arguments: a key may be repeated only with equal ones. Their fingerprint is stored for ever, so
 * an argument that is added later must be left out wherever it has its default.
 */
export interface Request {
  readonly command: string;
  readonly [argument: string]: unknown;
}

/**
 * A key is stored with its command's events, and the log takes it only once. So a retry is always refused, by the rules
 * or by the log, and only then is the first answer looked for.
 */
export async function handleOnce<State, Event extends NewEvent>(
  command: Command<State, Event>,
  streams: Streams<State, Event>,
  log: EventLog,
): Promise<Outcome<State, Event>> {
  const { key, actor, requestId, requiredEvents = [] } = command.metadata;
  let outcome = await handleCommand(command, streams, log);
  if (!key || (outcome.kind === 'accepted' && outcome.events.length > 0)) return outcome;

  // It has changed nothing, but a late retry might. So a receipt uses up the key.
  if (outcome.kind === 'accepted') {
    const { stream, version, at } = outcome.after;
    const appended = await log.append({
      streams: [receiptFor({ stream, version }, String(requestId))],
      requiredEvents: requiredEvents.concat(version > 0 ? { stream, version, at } : []),
      at: new Date(log.now()),
      actor,
      requestId,
      key,
    });
    // A request has one receipt, however many of its commands change nothing.
    if (appended.kind === 'stored' || appended.kind === 'wrong-version') return outcome;
    outcome = { kind: 'refused', error: errorFor(appended) };
  }

  const use = await findAnswer(log, key.keyHash);
  if (!use) return outcome;
  if (use.fingerprint !== key.fingerprint) return { kind: 'refused', error: new IdempotencyKeyReused() };
  return answerAgain(use, streams.aggregate, log);
}

/** Where the answer to a key stands, if it has been used. A receipt points to an answer with no events. */
export async function findAnswer(log: EventLog, keyHash: string): Promise<KeyUse | undefined> {
  const use = await log.findKey(keyHash);
  if (!use || !isInCategory(use.stream, RECEIPT.category)) return use;

  const [receipt] = await log.readLast<NothingChanged>(use.stream);
  // Its state is that of `last`, and no event is from `first` on.
  return receipt && { ...use, stream: receipt.data.stream, first: Infinity, last: receipt.data.version };
}

/** No reply is stored: the first answer is its stream, folded again to that version. */
export async function answerAgain<State, Event extends NewEvent>(
  { stream, first, last }: KeyUse,
  aggregate: Aggregate<State, Event>,
  log: EventLog,
): Promise<Outcome<State, Event> & { kind: 'accepted' }> {
  const history = await log.readStream<Event>(stream, 0, last);
  const after = await extendInTurns(aggregate, emptyFold(stream), history);
  return { kind: 'accepted', after, events: history.slice(first - 1) };
}

export function keyHashOf({ by, idempotencyKey, keyOwner = by }: Caller): string | undefined {
  return idempotencyKey === undefined
    ? undefined
    : sha256(canonicalJson([actorOf(keyOwner), idempotencyKey]));
}

export function keyOf(caller: Caller, request: Request): HashedKey | undefined {
  const keyHash = keyHashOf(caller);
  // A reactor may meet an old event again, after an import. Its command is then a repeat, whatever arguments it has gained.
  const asked = caller.by.kind === 'system' ? { command: request.command } : request;
  return keyHash === undefined ? undefined : { keyHash, fingerprint: sha256(canonicalJson(asked)) };
}
