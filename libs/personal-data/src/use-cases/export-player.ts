import { Controller, Get, Param, Res } from '@nestjs/common';
import { type IQueryHandler, Query, QueryBus, QueryHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Revocations } from '#access';
import {
  type AccountChange,
  allItems,
  type ExportedDevice,
  type MergedAccount,
  type Page,
  pagesOf,
  type PlayerExport,
  type TournamentRecord,
} from '#contract';
import { type Projected, Projections } from '#event-store';
import { ListGames } from '#games';
import { ListMemberships } from '#groups';
import { CurrentCaller, Endpoint, sendLines } from '#http';
import { AuditAccount, GetAccount, GetIdentity, ListDevices, PlayerDirectory } from '#players';
import { asPlayer, type Caller, type PlayerPrincipal, principalOf } from '#principal';
import { GetPlayerStats, ListRatings } from '#rankings';
import { GetTournament, ListEntered, ListPairings, ListStandings } from '#tournaments';
import { jsonChunks, Paged, type Streamed } from '../json-chunks.js';
import { PlayerNotes } from '../player-notes.js';

const PAGE = 100;

const PROJECTIONS = ['games', 'rankings', 'tournaments'];

interface PageRequest {
  readonly cursor?: string;
  readonly limit: number;
}

export class ExportPlayer extends Query<Streamed<PlayerExport>> {
  constructor(
    readonly idOrName: string,
    readonly options: { readonly withNotes: boolean },
  ) {
    super();
  }
}

/** Each page is of its own instant, so a game that ends meanwhile may be in one list and not in another. */
@QueryHandler(ExportPlayer)
export class ExportPlayerHandler implements IQueryHandler<ExportPlayer> {
  constructor(
    private readonly queries: QueryBus,
    private readonly projections: Projections,
    private readonly notes: PlayerNotes,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ idOrName, options }: ExportPlayer): Promise<Streamed<PlayerExport>> {
    const exportedAt = new Date().toISOString();
    const account = await this.queries.execute(new GetAccount(idOrName));
    const { id } = account;
    const isRanked = account.status !== 'erased';
    await this.requireFresh();
    const ids = await this.players.accountsOf(id);
    const others = ids.filter((other) => other !== id);

    return {
      exportedAt,
      account,
      history: new Paged(this.history(id)),
      devices: await this.devices(id),
      identity: await this.queries.execute(new GetIdentity(id)),
      ...(others.length > 0 && { mergedAccounts: new Paged(this.mergedAccounts(others)) }),
      stats: isRanked ? (await this.queries.execute(new GetPlayerStats(id))).value : null,
      ratings: isRanked ? new Paged(this.pages((page) => new ListRatings(id, page))) : [],
      games: new Paged(this.pages((page) => new ListGames({ player: id, ...page }, id))),
      tournaments: new Paged(this.tournaments(ids)),
      groups: isRanked ? await this.queries.execute(new ListMemberships(ids)) : [],
      ...(options.withNotes && { notes: new Paged(this.notes.of(ids)) }),
    };
  }

  /** A file has no header in which to own up that it lacks something. */
  private async requireFresh(): Promise<void> {
    for (const name of PROJECTIONS)
      await this.projections.requireFresh(name, 'the download would lack something');
  }

  private pages<Item>(
    queryFor: (page: PageRequest) => Query<Projected<Page<Item>>>,
  ): AsyncGenerator<readonly Item[]> {
    return itemsByPage(async (page) => (await this.queries.execute(queryFor(page))).value);
  }

  private async devices(id: string): Promise<ExportedDevice[]> {
    const { items } = await this.queries.execute(new ListDevices(asPlayer(id)));
    return items.map(({ current, ...device }) => device);
  }

  private async *mergedAccounts(ids: readonly string[]): AsyncGenerator<MergedAccount[]> {
    for (const id of ids) {
      const history = [];
      for await (const changes of this.history(id)) history.push(...changes);
      const account = await this.queries.execute(new GetAccount(id));
      const identity = await this.queries.execute(new GetIdentity(id));
      yield [{ account, history, devices: await this.devices(id), identity }];
    }
  }

  /** Which admin acted is not public. */
  private async *history(id: string): AsyncGenerator<AccountChange[]> {
    for await (const entries of itemsByPage((page) => this.queries.execute(new AuditAccount(id, page)))) {
      yield entries.map(({ version, type, at, actor }) => ({
        version,
        type,
        at,
        by: principalOf(String(actor)).kind,
      }));
    }
  }

  private async *tournaments(players: readonly string[]): AsyncGenerator<TournamentRecord[]> {
    for (const player of players) yield* this.tournamentsOf(player);
  }

  private async *tournamentsOf(player: string): AsyncGenerator<TournamentRecord[]> {
    for await (const ids of this.pages((page) => new ListEntered(player, page))) {
      for (const id of ids) {
        const tournament = await this.queries.execute(new GetTournament(id));
        const standings = await this.queries.execute(new ListStandings(id, { player, limit: 1 }));
        const pairings = await allItems((cursor) =>
          this.queries.execute(new ListPairings(id, { player, cursor, limit: PAGE })),
        );
        yield [{ tournament, standing: standings.value.items[0] ?? null, pairings }];
      }
    }
  }
}

async function* itemsByPage<Item>(
  read: (page: PageRequest) => Promise<Page<Item>>,
): AsyncGenerator<readonly Item[]> {
  for await (const { items } of pagesOf((cursor) => read({ cursor, limit: PAGE }))) yield items;
}

@Controller()
export class ExportPlayerRoute {
  constructor(
    private readonly queries: QueryBus,
    private readonly revocations: Revocations,
  ) {}

  @Get('v1/me/export')
  @Endpoint({
    summary: 'Download the caller’s data',
    access: 'player',
    tag: 'Players',
    reply: { description: 'All that is held on them, but for admins’ notes.', schema: 'PlayerExport' },
  })
  exportMe(@CurrentCaller() { by }: Caller<PlayerPrincipal>, @Res() reply: FastifyReply): Promise<void> {
    // The guard ends any reply to a suspended player, who has a right to this one.
    if (!by.isSuspended) this.revocations.guard(reply);
    return this.send(reply, new ExportPlayer(by.playerId, { withNotes: false }));
  }

  @Get('v1/admin/players/:playerId/export')
  @ApiParam({ name: 'playerId', description: 'An id or a name. Only an id finds an erased player.' })
  @Endpoint({
    summary: 'Download a player’s data',
    access: 'admin',
    reply: { description: 'All that is held on them, with admins’ notes.', schema: 'PlayerExport' },
    problems: ['player-not-found'],
  })
  exportPlayer(@Param('playerId') idOrName: string, @Res() reply: FastifyReply): Promise<void> {
    this.revocations.guard(reply);
    return this.send(reply, new ExportPlayer(idOrName, { withNotes: true }));
  }

  private async send(reply: FastifyReply, query: ExportPlayer): Promise<void> {
    const document = await this.queries.execute(query);
    reply.header('Content-Disposition', `attachment; filename="fourfold-${document.account.id}.json"`);
    return sendLines(reply.header('Cache-Control', 'no-store'), jsonChunks(document), 'application/json');
  }
}
