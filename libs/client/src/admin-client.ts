import type {
  Account,
  AccountListRequest,
  AuditEntry,
  ChangedGame,
  FairPlayPair,
  Head,
  LogSearchRequest,
  NewToken,
  Page,
  PageRequest,
  Period,
  PlayerFairPlay,
  ProjectionStatus,
  Registration,
  Season,
  SeasonRequest,
  StoredEvent,
  VerifyLine,
  VerifyRequest,
  VoidedGames,
  VoidGamesRequest,
  VoidReason,
} from '#contract';
import { commandCall, type CommandOptions, type KeyOption, newToken, segment } from './calls.js';
import { readLines } from './lines.js';
import { type Call, type ClientOptions, send } from './transport.js';

/** The admin routes. It rejects as `FourfoldClient` does. */
export class AdminClient {
  constructor(private readonly options: ClientOptions) {}

  head(): Promise<Head> {
    return this.send({ method: 'GET', path: '/head' });
  }

  events(query?: LogSearchRequest): Promise<Page<StoredEvent>> {
    return this.send({ method: 'GET', path: '/events', query });
  }

  audit(gameId: string, query?: PageRequest): Promise<Page<AuditEntry>> {
    return this.send({ method: 'GET', path: `/games/${segment(gameId)}/audit`, query });
  }

  /** Progress and findings as they come, and then the verdict. */
  async *verify(body: VerifyRequest = {}): AsyncGenerator<VerifyLine> {
    for await (const lines of this.lines({ method: 'POST', path: '/verify', body }, 'verdict')) {
      yield* lines.map((line) => JSON.parse(line) as VerifyLine);
    }
  }

  /** The export's lines, a batch at a time, without their line ends. */
  export(): AsyncGenerator<string[]> {
    return this.lines({ method: 'GET', path: '/export' }, 'trailer');
  }

  voidGame(gameId: string, reason: VoidReason, options: CommandOptions = {}): Promise<ChangedGame> {
    const body = { ...options, reason };
    return this.send(commandCall(`/games/${segment(gameId)}/void`, body));
  }

  unvoidGame(gameId: string, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.send(commandCall(`/games/${segment(gameId)}/unvoid`, options));
  }

  /** All of a player's finished games, or those that the request names. `dryRun` only lists them. */
  voidGames(playerId: string, request: VoidGamesRequest & KeyOption): Promise<VoidedGames> {
    return this.sendSlow(commandCall(`/players/${segment(playerId)}/void-games`, request));
  }

  fairPlay(query?: Period & PageRequest): Promise<Page<FairPlayPair>> {
    return this.sendSlow({ method: 'GET', path: '/fair-play', query });
  }

  /** While the reply has games `pending`, ask again. */
  playerFairPlay(idOrName: string, query?: { games?: number }): Promise<PlayerFairPlay> {
    return this.sendSlow({ method: 'GET', path: `/players/${segment(idOrName)}/fair-play`, query });
  }

  players(query?: AccountListRequest): Promise<Page<Account>> {
    return this.send({ method: 'GET', path: '/players', query });
  }

  player(idOrName: string): Promise<Account> {
    return this.send({ method: 'GET', path: `/players/${segment(idOrName)}` });
  }

  createPlayer(name: string): Promise<Registration> {
    return this.send({
      method: 'POST',
      path: '/players',
      body: { name, token: newToken() },
      isRepeatable: true,
    });
  }

  renamePlayer(playerId: string, name: string): Promise<Account> {
    return this.send({ method: 'PATCH', path: `/players/${segment(playerId)}`, body: { name } });
  }

  replaceToken(playerId: string): Promise<NewToken> {
    return this.send({ method: 'POST', path: `/players/${segment(playerId)}/token` });
  }

  suspend(playerId: string): Promise<Account> {
    return this.send({ method: 'POST', path: `/players/${segment(playerId)}/suspend` });
  }

  reinstate(playerId: string): Promise<Account> {
    return this.send({ method: 'POST', path: `/players/${segment(playerId)}/reinstate` });
  }

  erase(playerId: string): Promise<void> {
    return this.send({ method: 'DELETE', path: `/players/${segment(playerId)}`, reply: 'nothing' });
  }

  createSeason(request: SeasonRequest & KeyOption): Promise<Season> {
    return this.send(commandCall('/seasons', request));
  }

  deleteSeason(seasonId: string): Promise<void> {
    return this.send({ method: 'DELETE', path: `/seasons/${segment(seasonId)}`, reply: 'nothing' });
  }

  projections(): Promise<Page<ProjectionStatus>> {
    return this.send({ method: 'GET', path: '/projections' });
  }

  rebuild(projection: string): Promise<void> {
    return this.send({
      method: 'POST',
      path: `/projections/${segment(projection)}/rebuild`,
      reply: 'nothing',
    });
  }

  private async *lines(call: Call, lastKind: string): AsyncGenerator<string[]> {
    yield* readLines(await this.send({ ...call, reply: 'lines' }), lastKind, this.options.signal);
  }

  /** For work that grows with the club's history. */
  private sendSlow<Reply>(call: Call): Promise<Reply> {
    return new AdminClient({ ...this.options, timeoutMs: this.options.timeoutMs ?? 300_000 }).send(call);
  }

  private send<Reply>(call: Call): Promise<Reply> {
    return send(this.options, { ...call, path: `/v1/admin${call.path}` });
  }
}
