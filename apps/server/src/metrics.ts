import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { collectDefaultMetrics, Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import { Backups } from '#backups';
import { SearchPool, SolverQueue } from '#computer';
import { PLAYER_KINDS, WEBHOOK_STATES } from '#contract';
import { Database } from '#database';
import { Feed, LogWriter, Projections, Reactors } from '#event-store';
import { EventStreams, queueOf, ReadQueue } from '#http';
import { SharedClock } from '#uptime';
import { Endpoints } from '#webhooks';
import { ClubCounts } from './club-counts.js';
import { RequestQueues } from './request-queue.js';

const READS = ['GET', 'HEAD', 'OPTIONS'];

/** Gauges, which Prometheus would take for counters by their names. Each is the sum of the one without `_total`. */
const MISNAMED = ['handles', 'requests', 'resources'].map((kind) => `nodejs_active_${kind}_total`);

let processMetrics: Registry | undefined;

/** What this node has done, and how it stands. Labels are routes and codes, never anything that a client chose. */
@Injectable()
export class Metrics {
  private readonly registry = new Registry();
  private readonly commands = new Counter({
    ...this.named('commands_total', 'Commands answered, by outcome: accepted, or the code of the problem.'),
    labelNames: ['method', 'route', 'outcome'],
  });
  private readonly durations = new Histogram({
    ...this.named('request_duration_seconds', 'From the headers of a request to the start of its reply.'),
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
  });
  private readonly batches = new Histogram({
    ...this.named('append_batch_size', 'Appends in one commit.'),
    buckets: exponentialBuckets(1, 2, 10),
  });
  private readonly lag = new Gauge({
    ...this.named('projection_lag_events', 'Events that a projection has yet to apply.'),
    labelNames: ['projection'],
  });
  private readonly halted = new Gauge({
    ...this.named('projection_halted', '1 while a projection is halted.'),
    labelNames: ['projection'],
  });
  private readonly reactorLag = new Gauge({
    ...this.named('reactor_lag_events', 'Events that a reactor has yet to get.'),
    labelNames: ['reactor'],
  });
  private readonly stuck = new Gauge({
    ...this.named('reactor_stuck', '1 while a reactor fails on an event.'),
    labelNames: ['reactor'],
  });
  private readonly webhooks = new Gauge({
    ...this.named('webhooks', 'Webhooks in each state.'),
    labelNames: ['state'],
  });
  private readonly backupFailing = new Gauge(
    this.named('backup_failing', '1 if the last automatic or requested backup failed.'),
  );
  private readonly backupTime = new Gauge(
    this.named('backup_timestamp_seconds', 'When the newest backup was made, or 0.'),
  );
  private readonly searches = new Counter({
    ...this.named('searches_total', 'Searches given to the solver’s threads.'),
    labelNames: ['task'],
  });
  private readonly databaseUp = new Gauge(
    this.named('database_up', '1 if the database answered this scrape.'),
  );
  private readonly losses = new Counter(
    this.named('log_losses_total', 'Times that the log had lost events which this node had seen.'),
  );
  private readonly skew = new Gauge(
    this.named('clock_skew_seconds', 'How far the clock of this machine is ahead of that of the database.'),
  );
  private readonly openStreams = new Gauge(this.named('open_streams', 'Streams that are open.'));
  private readonly queued = new Gauge(this.named('queued_requests', 'Requests read and not yet answered.'));
  private readonly queuedReads = new Gauge(
    this.named('queued_reads', 'Those of them in the queue for reads.'),
  );
  private readonly queuedAnalyses = new Gauge(
    this.named('queued_analyses', 'Places in the line for the solver.'),
  );
  private readonly liveGames = new Gauge(this.named('live_games', 'The club’s games that are being played.'));
  private readonly finishedGames = new Gauge(
    this.named('finished_games', 'The club’s games that have a result.'),
  );
  private readonly players = new Gauge({
    ...this.named('players', 'The club’s accounts that are neither erased nor merged.'),
    labelNames: ['kind'],
  });
  private readonly counts: ClubCounts;

  constructor(
    private readonly projections: Projections,
    private readonly reactors: Reactors,
    private readonly endpoints: Endpoints,
    private readonly searchPool: SearchPool,
    private readonly solver: SolverQueue,
    private readonly streams: EventStreams,
    private readonly queues: RequestQueues,
    private readonly reads: ReadQueue,
    private readonly clock: SharedClock,
    private readonly backups: Backups,
    writer: LogWriter,
    feed: Feed,
    database: Database,
  ) {
    this.counts = new ClubCounts(database);
    feed.onLoss(() => this.losses.inc());
    writer.onCommit(({ appends }) => this.batches.observe(appends));
  }

  record({ request, statusCode: status }: FastifyReply, milliseconds: number): void {
    const { method, problemCode } = request;
    const route = request.routeOptions.url;
    if (route === undefined || ['streams', 'none'].includes(queueOf(request))) return;

    this.durations.observe({ method, route, status }, milliseconds / 1000);
    if (!READS.includes(method)) this.commands.inc({ method, route, outcome: problemCode ?? 'accepted' });
  }

  async text(): Promise<string> {
    // Only once somebody scrapes: it watches the event loop and the collector from then on.
    if (!processMetrics) {
      collectDefaultMetrics({ register: (processMetrics = new Registry()) });
      for (const name of MISNAMED) processMetrics.removeSingleMetric(name);
    }

    const [projections, reactors, webhooks, counts] = await Promise.all([
      this.projections.statuses(),
      this.reactors.statuses(),
      this.endpoints.all(),
      this.counts.read().catch(() => undefined),
    ]).catch(() => [undefined, undefined, undefined, undefined] as const);
    this.databaseUp.set(Number(projections !== undefined));
    for (const gauge of [this.lag, this.halted, this.reactorLag, this.stuck, this.webhooks]) gauge.reset();
    if (webhooks)
      for (const state of WEBHOOK_STATES)
        this.webhooks.set({ state }, webhooks.filter((webhook) => webhook.state === state).length);
    for (const { name: reactor, lag, state } of reactors ?? []) {
      this.reactorLag.set({ reactor }, lag);
      this.stuck.set({ reactor }, Number(state === 'stuck'));
    }
    for (const { name: projection, lag, state } of projections ?? []) {
      this.lag.set({ projection }, lag);
      this.halted.set({ projection }, Number(state === 'halted'));
    }
    this.setCounts(counts);
    this.backupFailing.set(Number(this.backups.state === 'failing'));
    this.backupTime.set(this.backups.newest ? Date.parse(this.backups.newest.madeAt) / 1000 : 0);
    this.searches.reset();
    for (const [task, count] of Object.entries(this.searchPool.asked)) this.searches.inc({ task }, count);
    this.skew.set(this.clock.skewMs / 1000);
    this.openStreams.set(this.streams.count);
    this.queued.set(this.queues.commands.length + this.queues.cheapReads.length + this.reads.length);
    this.queuedReads.set(this.reads.length);
    this.queuedAnalyses.set(this.solver.length);
    return Registry.merge([this.registry, processMetrics]).metrics();
  }

  /** Those that are not known are left out, since 0 would be a wrong count. */
  private setCounts(counts: Awaited<ReturnType<ClubCounts['read']>> | undefined): void {
    this.liveGames.remove();
    this.finishedGames.remove();
    this.players.reset();
    if (!counts) return;
    this.liveGames.set(counts.live);
    this.finishedGames.set(counts.finished);
    for (const kind of PLAYER_KINDS) this.players.set({ kind }, counts[kind]);
  }

  private named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `fourfold_${name}`, help, registers: [this.registry] };
  }
}
