import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { IsOptional, isString } from 'class-validator';
import { MAX_ENTRIES, type Tournament as TournamentView } from '#contract';
import { GroupNotFound, IsGroup, Members } from '#groups';
import { EmptyBody, InvalidRequest, IsList } from '#http';
import { PlayerDirectory, PlayerNotFound, registrationOf } from '#players';
import { actorOf, Suspended } from '#principal';
import { enter } from '../domain/entries.js';
import type { Tournament } from '../domain/tournament.js';
import { CallerOnTournament, TournamentCommand, TournamentRoute } from '../http/tournament-route.js';
import { OnTournament, TournamentRepository, type TournamentCaller } from '../tournament.repository.js';

@ApiSchema({ name: 'EntriesRequest' })
class EntriesBody {
  @IsOptional()
  @IsList({
    description: 'Ids or names. All are entered, or none.',
    items: { type: 'string' },
    most: MAX_ENTRIES,
    noun: 'ids or names of players',
    fits: isString,
  })
  players?: string[];

  @IsGroup('In place of `players`: the id of a group. Its members who are suspended are passed over.')
  group?: string;
}

export class Enter extends OnTournament {
  constructor(
    caller: TournamentCaller,
    readonly idsOrNames: readonly string[],
  ) {
    super(caller);
  }
}

@CommandHandler(Enter)
export class EnterHandler implements ICommandHandler<Enter> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ caller, idsOrNames }: Enter): Promise<Tournament> {
    const found = (await this.players.findAll(idsOrNames)).map(({ player }) => player);
    const ids = found.map((player) => player?.id ?? '');
    const merged = await this.players.refusalIfMerged(found.find((player) => player?.mergedInto));

    return this.tournaments.act(
      { ...caller, requiredEvents: ids.map(registrationOf) },
      { command: 'Enter', players: ids },
      (tournament) => {
        const events = enter(tournament, caller.by, ids);
        const unknown = found.flatMap((player, index) => (player?.name ? [] : String(index + 1)));
        if (unknown.length > 0) throw notKnown(unknown);
        if (merged) throw merged;
        const suspended = found.find((player) => player?.status === 'suspended');
        if (suspended) throw new Suspended(`${String(suspended.name)} is suspended.`);
        return events;
      },
    );
  }
}

export class EnterGroup extends OnTournament {
  constructor(
    caller: TournamentCaller,
    readonly group: string,
  ) {
    super(caller);
  }
}

@CommandHandler(EnterGroup)
export class EnterGroupHandler implements ICommandHandler<EnterGroup> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly players: PlayerDirectory,
    private readonly members: Members,
  ) {}

  /** A retry is matched by the group, and is answered even if that has changed or gone. */
  async execute({ caller, group }: EnterGroup): Promise<Tournament> {
    const members = await this.members.of(group).catch((error: unknown) => {
      if (error instanceof GroupNotFound) return undefined;
      throw error;
    });
    const found = await this.players.findAll(members ?? []);
    const ids = found.flatMap(({ player }) => (player?.status === 'active' ? player.id : []));

    return this.tournaments.act(
      { ...caller, requiredEvents: ids.map(registrationOf) },
      { command: 'EnterGroup', group },
      (tournament) => {
        if (!members) throw new GroupNotFound();
        return enter(tournament, caller.by, ids);
      },
    );
  }
}

function notKnown(places: readonly string[]): PlayerNotFound {
  const list = new Intl.ListFormat('en-GB').format(places);
  const subject = places.length > 1 ? `Players ${list} of the list are` : `Player ${list} of the list is`;
  return new PlayerNotFound(`${subject} not known here. Check the spelling.`);
}

@Controller()
export class EnterRoute extends TournamentRoute {
  @Post('v1/tournaments/:tournamentId/entry')
  @TournamentCommand(
    'Enter a tournament',
    ['suspended', 'not-invited', 'player-not-found', 'tournament-started', 'tournament-full'],
    { access: 'player' },
  )
  enterTournament(
    @CallerOnTournament() caller: TournamentCaller,
    @Body() _body: EmptyBody,
  ): Promise<TournamentView> {
    return this.send(new Enter(caller, [actorOf(caller.by)]));
  }

  @Post('v1/admin/tournaments/:tournamentId/entries')
  @TournamentCommand(
    'Enter players, or take back those who have withdrawn',
    [
      'suspended',
      'player-not-found',
      'player-merged',
      'group-not-found',
      'tournament-started',
      'tournament-full',
    ],
    { isBatch: true },
  )
  enterPlayers(
    @CallerOnTournament() caller: TournamentCaller,
    @Body() { players, group }: EntriesBody,
  ): Promise<TournamentView> {
    if (players && group === undefined) return this.send(new Enter(caller, players));
    if (!players && group !== undefined) return this.send(new EnterGroup(caller, group));
    throw InvalidRequest.of('players', 'or else group must be given, and not both');
  }
}
