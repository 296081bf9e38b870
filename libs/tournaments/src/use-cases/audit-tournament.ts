import { Controller, Get, Param, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { nameText, type Page, type Provenance, type TournamentAuditEntry } from '#contract';
import { Aggregates, StoredEvents, streamOf } from '#event-store';
import { IsCursor, NUMBER_CURSOR, PageQuery, pageText, Route, toPage } from '#http';
import { Provenances } from '#players';
import type { TournamentEvent } from '../domain/events.js';
import { TournamentRead } from '../http/tournament-route.js';
import { TournamentSentences } from '../tournament-sentences.js';
import { TOURNAMENT } from '../tournament.aggregate.js';
import { TournamentRepository } from '../tournament.repository.js';

class AuditQuery extends PageQuery {
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

export class AuditTournament extends Query<Page<TournamentAuditEntry>> {
  constructor(
    readonly tournamentId: string,
    readonly page: AuditQuery,
  ) {
    super();
  }
}

@QueryHandler(AuditTournament)
export class AuditTournamentHandler implements IQueryHandler<AuditTournament> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly log: StoredEvents,
    private readonly aggregates: Aggregates,
    private readonly sentences: TournamentSentences,
    private readonly provenances: Provenances,
  ) {}

  async execute({
    tournamentId,
    page: { cursor = '0', limit },
  }: AuditTournament): Promise<Page<TournamentAuditEntry>> {
    const { id } = await this.tournaments.require(tournamentId);
    const found = await this.log.search({
      streams: [streamOf(TOURNAMENT, id)],
      after: Number(cursor),
      limit: limit + 1,
    });
    const { items: stored, next } = toPage(found, limit, ({ position }) => String(position));
    const events = stored.map((event) => this.aggregates.upcast<TournamentEvent>(event));
    const [provenances, messages] = [
      await this.provenances.of(stored),
      await this.sentences.ofAll(id, events),
    ];

    const items = events.map(({ version, type, data, at }, index) => {
      const provenance = provenances[index] as Provenance;
      // The text of the first event is the tournament's name.
      const note = version === 1 ? null : provenance.note;
      return { ...provenance, note, version, type, data, at, message: String(messages[index]) };
    });
    return { items, next };
  }
}

function auditText(page: Page<TournamentAuditEntry>): string {
  const entry = ({
    version,
    at,
    position,
    actor,
    actorName,
    actorIsBot,
    message,
    note,
  }: TournamentAuditEntry): string =>
    [
      `${version}. ${at}, position ${position}, by ${nameText({ name: actorName ?? String(actor), bot: actorIsBot })}`,
      message,
      // Marked, so that no line of it can pass for an entry.
      ...(note ? [note.replace(/^/gm, 'Note: ')] : []),
    ].join('\n');
  return pageText(page, (entries) => entries.map(entry).join('\n\n'));
}

@Controller()
export class AuditTournamentRoute extends Route {
  @Get('v1/admin/tournaments/:tournamentId/audit')
  @TournamentRead('Audit a tournament', {
    access: 'auditor',
    reply: {
      description: 'Who did what and when, oldest first.',
      schema: 'TournamentAuditPage',
      text: auditText,
    },
  })
  auditTournament(
    @Param('tournamentId') id: string,
    @QueryString() page: AuditQuery,
  ): Promise<Page<TournamentAuditEntry>> {
    return this.queries.execute(new AuditTournament(id, page));
  }
}
