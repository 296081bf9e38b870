import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { type Command, CommandBus } from '@nestjs/cqrs';
import { Feed, Pacer, Projections, REST_MS } from '#event-store';
import type { GameChange } from '../game.repository.js';

/** The most games that one query should nominate. */
export const BATCH = 500;

type GameCommand = Command<GameChange> & { readonly gameId: string };

/** Asks the read model which games are due for something, now or that soon. It only nominates: the aggregate decides. */
export type Nominate = (withinMs: number) => Promise<GameCommand[]>;

/** Sends the commands that nobody asks for. It keeps no state, so any node may, and a restart loses nothing. */
@Injectable()
export class Sweeper implements OnModuleDestroy {
  private readonly logger = new Logger(Sweeper.name);
  private readonly pacers: Pacer[] = [];
  private readonly reported = new Set<string>();

  constructor(
    private readonly commands: CommandBus,
    private readonly projections: Projections,
    private readonly feed: Feed,
  ) {}

  every(milliseconds: number, nominate: Nominate): void {
    const pacer = new Pacer(async () => {
      if (await this.mayRest(nominate)) return REST_MS;
      await this.sweep(nominate);
      return milliseconds;
    });
    this.feed.subscribe(() => pacer.runWithin(milliseconds));
    this.pacers.push(pacer);
    pacer.runWithin(milliseconds);
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.pacers.map((pacer) => pacer.stop()));
  }

  async sweep(nominate: Nominate): Promise<void> {
    try {
      for (;;) {
        const changed = await Promise.all((await nominate(0)).map((command) => this.send(command)));
        if (!changed.includes(true)) return;
        await this.projections.untilFresh('games');
      }
    } catch (error) {
      this.logger.warn(`Games that are due will be looked for again: ${String(error)}`);
    }
  }

  private async mayRest(nominate: Nominate): Promise<boolean> {
    try {
      if (!this.feed.isQuiet || (await this.projections.untilFresh('games')) > 0) return false;
      return (await nominate(REST_MS)).length === 0;
    } catch {
      return false;
    }
  }

  /** One damaged game must neither hold up the others nor fill the node's log. */
  private async send(command: GameCommand): Promise<boolean> {
    const { gameId } = command;
    try {
      return (await this.commands.execute(command)).events.length > 0;
    } catch (error) {
      if (!this.reported.has(gameId))
        this.logger.error(`Game ${gameId} cannot be ended yet: ${String(error)}`);
      this.reported.add(gameId);
      return false;
    }
  }
}
