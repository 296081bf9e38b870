import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiExtraModels, ApiProperty, ApiSchema, getSchemaPath } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import { IsBoolean, isObject, Matches, ValidateNested } from 'class-validator';
import { setImmediate } from 'node:timers/promises';
import { MAX_RECORDS, readId, type RecordOutcome, type RecordOutcomes } from '#contract';
import { EventStore, giveWay, idOf, keyHashOf, streamOf } from '#event-store';
import { CurrentCaller, Endpoint, fieldsOf, InvalidRequest, IsList, problemFor, Route } from '#http';
import { ADMIN, type Caller } from '#principal';
import type { GameDrawn, GameWon } from '../domain/events.js';
import { AmbiguousGame } from '../domain/record-refusals.js';
import { GAME } from '../game.aggregate.js';
import { GameRepository } from '../game.repository.js';
import { RecordBody } from '../http/record.dto.js';
import { type PreparedRecord, Recorder } from '../recorder.js';

/** So many events are stored at once, or little more. A move may have to wait for them. */
const EVENTS_A_COMMIT = 300;

/** A reference alone says which game is meant, so nothing else is compared. */
const REQUEST = { command: 'RecordGames' };

@ApiSchema({ name: 'ReferencedRecordRequest' })
class ReferencedRecordBody extends RecordBody {
  @ApiProperty({
    description:
      'Your own name for the game. No two games are ever stored under one, whichever admin sends it.',
  })
  @Matches(/^[!-~]{1,255}$/, { message: '$property must be 1 to 255 characters of ASCII, with no space' })
  reference!: string;
}
// A route completes the fields of its own DTO, and cannot see those of a list's items.
fieldsOf(ReferencedRecordBody);

@ApiSchema({ name: 'RecordsRequest' })
class RecordsBody {
  @IsList({
    description: 'They are stored in this order.',
    items: { $ref: getSchemaPath(ReferencedRecordBody) },
    most: MAX_RECORDS,
    noun: 'games',
    fits: isObject,
  })
  // The validator would list the faults of every game, at any depth, before it refused the list.
  @Transform(({ value }: { value: unknown }) =>
    Array.isArray(value) && (value.length > MAX_RECORDS || value.some(Array.isArray)) ? [] : value,
  )
  @ValidateNested()
  @Type(() => ReferencedRecordBody)
  games!: ReferencedRecordBody[];

  @ApiProperty({ description: 'Says what would become of each game, and stores none.' })
  @IsBoolean()
  dryRun = false;
}

interface Entry extends PreparedRecord {
  readonly caller: Caller;
  /** The events themselves take a hundred times the room of the request, so they are decided again when stored. */
  readonly eventCount: number;
  readonly outcome: RecordOutcome;
}

export class RecordGames extends Command<RecordOutcomes> {
  constructor(
    readonly caller: Caller,
    readonly request: RecordsBody,
  ) {
    super();
  }
}

/** Every game is checked before any is stored. Each is an append of its own, so a request that is cut short is finished by sending it again. */
@CommandHandler(RecordGames)
export class RecordGamesHandler implements ICommandHandler<RecordGames> {
  constructor(
    private readonly games: GameRepository,
    private readonly recorder: Recorder,
    private readonly store: EventStore,
  ) {}

  async execute({ caller, request: { games, dryRun } }: RecordGames): Promise<RecordOutcomes> {
    const repeated = games.findIndex(
      ({ reference }, index) => games.findIndex((other) => other.reference === reference) < index,
    );
    if (repeated >= 0) throw InvalidRequest.of(`games.${repeated}.reference`, 'is that of an earlier game');

    const entries = await this.markKnown(await this.check(games, caller), games);
    const items = entries.map(({ outcome }) => outcome);
    if (dryRun) return { items };

    const errors = items.flatMap(({ problem }, index) =>
      problem ? { field: `games.${index}`, message: `games.${index}: ${problem.detail}` } : [],
    );
    if (errors.length > 0) throw new InvalidRequest(errors.slice(0, 10));
    return { items: await this.storeNew(entries) };
  }

  private async check(games: readonly ReferencedRecordBody[], { by, requestId }: Caller): Promise<Entry[]> {
    const records = await this.recorder.prepare(games);
    const entries: Entry[] = [];
    for (const [index, game] of games.entries()) {
      await giveWay();
      const record = records[index] as PreparedRecord;
      const { eventCount, outcome } = tryOut(record, this.store.log.now());
      const caller = {
        by,
        requestId,
        requiredEvents: record.requiredEvents,
        idempotencyKey: `RecordGames ${game.reference}`,
        keyOwner: ADMIN,
      };
      entries.push({ ...record, caller, eventCount, outcome });
    }
    return entries;
  }

  /** A game that is here already needs no players who could play today. One whose reference is its id was played here. */
  private async markKnown(entries: Entry[], games: readonly ReferencedRecordBody[]): Promise<Entry[]> {
    const recorded = await this.store.reader.streamsWithKeys(entries.map(({ caller }) => keyHashOf(caller)));
    const ids = games.map(({ reference }) => readId(reference) ?? '');
    const played = await this.store.reader.existing(ids.filter(Boolean).map((id) => streamOf(GAME, id)));

    return entries.map((entry, index) => {
      const id = played.has(streamOf(GAME, String(ids[index])))
        ? ids[index]
        : recorded[index] && idOf(GAME, recorded[index]);
      return id ? { ...entry, outcome: { status: 'known', id } } : entry;
    });
  }

  /** Appends that are made together keep their order. Each commit is decided while the one before it is stored. */
  private async storeNew(entries: Entry[]): Promise<RecordOutcome[]> {
    const commits: Promise<RecordOutcome[]>[] = [];
    for (const group of inCommits(entries)) {
      const previous = commits.at(-1);
      const commit = Promise.all(group.map((entry) => this.storeOne(entry, previous)));
      commit.catch(() => undefined);
      commits.push(commit);
      await previous;
      // So that this commit leaves before the next is decided.
      await setImmediate();
    }
    return (await Promise.all(commits)).flat();
  }

  private async storeOne(
    { gameId, caller, decide, outcome }: Entry,
    notBefore?: Promise<unknown>,
  ): Promise<RecordOutcome> {
    if (outcome.status !== 'new') return outcome;
    const { state } = await this.games.create(gameId, { ...caller, notBefore }, REQUEST, (_, at) =>
      decide(at),
    );
    return state.id === gameId ? { ...outcome, id: gameId } : { status: 'known', id: state.id };
  }
}

function* inCommits(entries: readonly Entry[]): Generator<Entry[]> {
  let [group, events]: [Entry[], number] = [[], 0];
  for (const entry of entries) {
    group.push(entry);
    events += entry.eventCount;
    if (events < EVENTS_A_COMMIT) continue;
    yield group;
    [group, events] = [[], 0];
  }
  yield group;
}

function tryOut(
  { decide, requirePlayers, requireUnambiguous }: PreparedRecord,
  at: number,
): Pick<Entry, 'eventCount' | 'outcome'> {
  let rated: boolean | undefined;
  try {
    const events = decide(at);
    const result = events.at(-1) as GameWon | GameDrawn;
    ({ rated } = result.data);
    requirePlayers();
    requireUnambiguous(result);
    return { eventCount: events.length, outcome: { status: 'new', id: null, rated } };
  } catch (error) {
    const problem = problemFor(error);
    if (!problem) throw error;
    const { code, detail } = problem;
    const doubt = error instanceof AmbiguousGame && { rated, alike: error.alike };
    return { eventCount: 0, outcome: { status: 'refused', id: null, ...doubt, problem: { code, detail } } };
  }
}

@ApiExtraModels(ReferencedRecordBody)
@Controller()
export class RecordGamesRoute extends Route {
  @Post('v1/admin/games/batch')
  @Endpoint({
    summary: 'Record many games, each once',
    access: 'organiser',
    isBatch: true,
    reply: { description: 'What became of each game, or would.', schema: 'RecordOutcomes' },
    problems: ['too-large', 'idempotency-key-reused'],
    isKeyed: false,
  })
  recordGames(@CurrentCaller() caller: Caller, @Body() body: RecordsBody): Promise<RecordOutcomes> {
    return this.commands.execute(new RecordGames(caller, body));
  }
}
