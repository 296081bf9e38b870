import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import type { ProjectionStatus } from '#contract';
import { Database } from '#database';
import { EventStore } from '../../event-store.js';
import type { NewEvent } from '../../core/events.js';
import type { NamedCheckpoint } from '../checkpoint.js';
import { HeadStart } from './head-start.js';
import { ReadModel } from './read-model.js';
import type { Projection } from './projection.js';
import { ScratchCopy } from './scratch-copy.js';

class UnknownProjection extends Error {
  readonly code = 'not-found';

  constructor(known: readonly string[]) {
    super(`There is no projection of that name. There are: ${known.join(', ')}.`);
  }
}

class ProjectionBehind extends Error {
  readonly code = 'unavailable';

  constructor(name: string, harm: string) {
    super(`The ${name} projection is behind the log, so ${harm}. Try again in a moment.`);
  }
}

/** The registry of this node's projections. */
@Injectable()
export class Projections implements OnApplicationBootstrap, OnApplicationShutdown {
  /** By name, so that no reply depends on the order in which modules load. */
  private readonly models: ReadModel[] = [];

  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
  ) {}

  /** Before the application starts. */
  register<Event extends NewEvent>(projection: Projection<Event>): void {
    this.models.push(new ReadModel(this.database, this.store, projection));
    this.models.sort((a, b) => a.projection.name.localeCompare(b.projection.name));
  }

  async onApplicationBootstrap(): Promise<void> {
    for (const model of this.models) await model.start();
  }

  async onApplicationShutdown(): Promise<void> {
    for (const model of this.models) await model.stop();
  }

  /** Waits for all that was committed before this call. Resolves with how many events are missing even so. Throws `NotRebuiltYet`. */
  untilFresh(name: string): Promise<number> {
    return this.model(name).untilFresh();
  }

  /** For work that must not go on with events missing. The refusal ends with the `harm` that it could do. */
  async requireFresh(name: string, harm: string): Promise<void> {
    if ((await this.untilFresh(name)) > 0) throw new ProjectionBehind(name, harm);
  }

  /** As far as this node has found. It asks nothing of the database. */
  isHalted(name: string): boolean {
    return this.model(name).isHalted;
  }

  checkpoints(): Promise<NamedCheckpoint[]> {
    return Promise.all(
      this.models.map(async (model) => ({ name: model.projection.name, ...(await model.checkpoint()) })),
    );
  }

  statuses(): Promise<ProjectionStatus[]> {
    return Promise.all(this.models.map((model) => model.status()));
  }

  /** Refuses a name that no projection has. */
  require(name: string): void {
    this.model(name);
  }

  /** Resolves once the rebuild has begun. One that is under way is left to finish. */
  async rebuild(name: string): Promise<void> {
    await this.model(name).start({ rebuild: true });
  }

  /** One for each projection, yet to begin. */
  scratchCopies(): ScratchCopy[] {
    return this.models.map(({ projection }) => new ScratchCopy(this.database, this.store.reader, projection));
  }

  /** For an import. It is yet to begin. */
  headStart(): HeadStart {
    const projections = this.models.map(({ projection }) => projection);
    return new HeadStart(this.database, this.store.aggregates, projections);
  }

  private model(name: string): ReadModel {
    const model = this.models.find(({ projection }) => projection.name === name);
    if (!model) throw new UnknownProjection(this.models.map(({ projection }) => projection.name));
    return model;
  }
}
