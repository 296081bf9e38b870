import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryBus, QueryHandler } from '@nestjs/cqrs';
import { type Color, COMPUTER_ID, type GameRatings, type PlayerRef, type SeatRating } from '#contract';
import type { Projected } from '#event-store';
import { GAME_ID, GetGame } from '#games';
import { Endpoint, Route } from '#http';
import { PlayerDirectory } from '#players';
import { isProvisional } from '../figures.js';
import { type Game, outcomeFor, seatOf } from '../fold/game.js';
import type { RatedGames } from '../fold/rated-games.js';
import { FreshRankings } from '../fresh-rankings.js';
import { Rankings } from '../rankings.js';
import { NEWCOMER, type Rating, tenths } from '../standing.js';

/** The ids under which a game's players are ranked. */
type Ranked = Record<Color, string | undefined>;

/** Where a game stands in the order of play, or would if it counted. */
interface Place {
  readonly index: number;
  readonly counts: boolean;
}

export class GetGameRatings extends Query<Projected<GameRatings>> {
  constructor(readonly gameId: string) {
    super();
  }
}

@QueryHandler(GetGameRatings)
export class GetGameRatingsHandler implements IQueryHandler<GetGameRatings> {
  constructor(
    private readonly queries: QueryBus,
    private readonly fresh: FreshRankings,
    private readonly rankings: Rankings,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ gameId }: GetGameRatings): Promise<Projected<GameRatings>> {
    const { value: game, eventsBehind: gameBehind } = await this.queries.execute(new GetGame(gameId));
    const { players, id, finishedAt } = game;
    const ranked = { red: await this.rankedId(players.red), green: await this.rankedId(players.green) };
    const { value: latest, eventsBehind } = await this.fresh.read();
    const { games } = latest;

    const place = finishedAt
      ? await this.placeOf(id, Date.parse(finishedAt), ranked, games)
      : { index: games.length, counts: false };
    return { value: await ratingsAt(place, ranked, games), eventsBehind: Math.max(gameBehind, eventsBehind) };
  }

  /** A free seat, the computer and an erased player have none. */
  private async rankedId(player: PlayerRef | null): Promise<string | undefined> {
    if (!player || player.id === COMPUTER_ID) return undefined;
    const { id, name } = await this.players.requireSurvivor(player.id);
    return name === null ? undefined : id;
  }

  /** A node keeps no ids of games, so it looks up those of that instant. */
  private async placeOf(id: string, playedAt: number, ranked: Ranked, games: RatedGames): Promise<Place> {
    const start = games.indexOf({ playedAt, place: 0 });
    const indexes = new Map<number, number>();
    await games.walk([start, games.indexOf({ playedAt, place: Infinity })], (game, index) => {
      if (seatOf(game, ranked.red ?? ranked.green ?? '')) indexes.set(game.position, index);
    });

    const ids = await this.rankings.facts.gameIds([...indexes.keys()]);
    const [, index] = [...indexes].find(([position]) => ids.get(position) === id) ?? [];
    return { index: index ?? start, counts: index !== undefined };
  }
}

async function ratingsAt(place: Place, { red, green }: Ranked, games: RatedGames): Promise<GameRatings> {
  const latest: Partial<Record<Color, number>> = {};
  const tally = { win: 0, draw: 0, loss: 0 };
  await games.walk([0, place.counts ? place.index + 1 : place.index], (game, index) => {
    const [redSeat, greenSeat] = [red && seatOf(game, red), green && seatOf(game, green)];
    if (redSeat) latest.red = index;
    if (greenSeat) latest.green = index;
    if (redSeat && greenSeat) tally[outcomeFor(game, redSeat)]++;
  });

  function seatRating(id: string, index: number | undefined): SeatRating {
    const seat = index === undefined ? undefined : seatOf(games.at(index) as Game, id);
    const at = (when: 'before' | 'after'): Rating =>
      index !== undefined && seat ? games.rating(index, when, seat) : NEWCOMER;
    return {
      rating: tenths(at('after').rating) / 10,
      provisional: isProvisional(at('after')),
      before: place.counts ? tenths(at('before').rating) / 10 : null,
    };
  }

  return {
    red: red ? seatRating(red, latest.red) : null,
    green: green ? seatRating(green, latest.green) : null,
    score: red && green && red !== green ? { red: tally.win, green: tally.loss, draws: tally.draw } : null,
  };
}

@Controller()
export class GetGameRatingsRoute extends Route {
  @Get('v1/games/:id/ratings')
  @GAME_ID
  @Endpoint({
    summary: 'Read a game’s ratings, and the score between its players',
    access: 'reader',
    tag: 'Rankings',
    reply: { description: 'As of the game’s end, or today’s until then.', schema: 'GameRatings' },
    problems: ['game-not-found'],
    projected: true,
  })
  getGameRatings(@Param('id') gameId: string): Promise<Projected<GameRatings>> {
    return this.queries.execute(new GetGameRatings(gameId));
  }
}
