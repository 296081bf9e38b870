import type {
  ChangedGame,
  CreateGameRequest,
  Game,
  GameCommandRequest,
  GameEvent,
  GameListRequest,
  Head,
  Page,
  PageRequest,
  Player,
  ProjectionStatus,
  Ranking,
  Readiness,
  Registration,
  ReplayRequest,
  VoidReason,
} from '#contract';
import { type ClientOptions, send } from './transport.js';

export interface KeyOption {
  /** Made up for each command unless given. Give one to stay safe across a restart of your own program. */
  readonly idempotencyKey?: string;
}

export type CommandOptions = GameCommandRequest & KeyOption;

/** Every method rejects with a `ProblemError` or a `ConnectionError`, once retrying is of no use. */
export class FourfoldClient {
  constructor(private readonly options: ClientOptions) {}

  /** A client for the same service that acts as the owner of this token. */
  withToken(token: string): FourfoldClient {
    return new FourfoldClient({ ...this.options, token });
  }

  /** Not retried after a lost reply: the name would be taken, and its token is shown only once. */
  register(name: string): Promise<Registration> {
    return send(this.options, { method: 'POST', path: '/v1/players', body: { name } });
  }

  me(): Promise<Player> {
    return this.get('/v1/me');
  }

  player(idOrName: string): Promise<Player> {
    return this.get(`/v1/players/${segment(idOrName)}`);
  }

  createGame(options: CreateGameRequest & KeyOption = {}): Promise<ChangedGame> {
    return this.command('/v1/games', options);
  }

  joinGame(gameId: string, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.command(`${gamePath(gameId)}/join`, options);
  }

  dropDisc(gameId: string, column: number, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.command(`${gamePath(gameId)}/moves`, { ...options, column });
  }

  resign(gameId: string, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.command(`${gamePath(gameId)}/resign`, options);
  }

  cancelGame(gameId: string, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.command(`${gamePath(gameId)}/cancel`, options);
  }

  game(gameId: string): Promise<Game> {
    return this.get(gamePath(gameId));
  }

  games(filter?: GameListRequest): Promise<Page<Game>> {
    return this.get('/v1/games', filter);
  }

  events(gameId: string, page?: PageRequest): Promise<Page<GameEvent>> {
    return this.get(`${gamePath(gameId)}/events`, page);
  }

  replay(gameId: string, moment?: ReplayRequest): Promise<Game> {
    return this.get(`${gamePath(gameId)}/replay`, moment);
  }

  ranking(page?: PageRequest): Promise<Ranking> {
    return this.get('/v1/rankings', page);
  }

  readiness(): Promise<Readiness> {
    return this.get('/health/ready');
  }

  /** Needs the admin token, as do all the methods below. */
  head(): Promise<Head> {
    return this.get('/v1/admin/head');
  }

  projections(): Promise<Page<ProjectionStatus>> {
    return this.get('/v1/admin/projections');
  }

  rebuild(projection: string): Promise<void> {
    return send(this.options, {
      method: 'POST',
      path: `/v1/admin/projections/${segment(projection)}/rebuild`,
    });
  }

  voidGame(gameId: string, reason: VoidReason, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.command(`/v1/admin/games/${segment(gameId)}/void`, { ...options, reason });
  }

  unvoidGame(gameId: string, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.command(`/v1/admin/games/${segment(gameId)}/unvoid`, options);
  }

  private get<Reply>(path: string, query?: object): Promise<Reply> {
    return send(this.options, { method: 'GET', path, query });
  }

  private command(
    path: string,
    { idempotencyKey, ...body }: KeyOption & { column?: number; reason?: VoidReason },
  ): Promise<ChangedGame> {
    return send(this.options, { method: 'POST', path, body, idempotencyKey: idempotencyKey || newKey() });
  }
}

function gamePath(gameId: string): string {
  return `/v1/games/${segment(gameId)}`;
}

/** Nothing, or only dots, would turn a path into that of another route. The space makes it a name that nothing has. */
function segment(text: string): string {
  return encodeURIComponent(/^\.*$/.test(text) ? `${text} ` : text);
}

/** Not `randomUUID`, which browsers offer only to pages served over HTTPS. */
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
