import type {
  Analysis,
  AnalysisProgress,
  BoardUse,
  Card,
  ChangedGame,
  Club,
  Consistency,
  CreateGameRequest,
  Devices,
  DrawAction,
  Erasures,
  Game,
  GameEvent,
  GameListRequest,
  GamePresence,
  GameRatings,
  Group,
  GroupRanking,
  GroupRankingRequest,
  HeadToHead,
  NewPlayer,
  NewToken,
  Page,
  PageRequest,
  Pairing,
  PairingListRequest,
  Period,
  Player,
  PlayerListRequest,
  PlayerRef,
  PlayerStats,
  Proof,
  QuickMatchRequest,
  Ranking,
  RankingRequest,
  RatingChange,
  Readiness,
  Registration,
  ReplayRequest,
  Report,
  ResultFilter,
  Season,
  SignInResult,
  SignInStart,
  StandingListRequest,
  Tournament,
  TournamentListRequest,
  TournamentStanding,
  TournamentUpdate,
} from '#contract';
import { AdminClient } from './admin-client.js';
import {
  commandCall,
  type CommandOptions,
  deleteCall,
  type KeyOption,
  newCard,
  newToken,
  segment,
  type SharedOption,
} from './calls.js';
import { type ClientOptions, send } from './transport.js';
import { type Update, watch, type WatchOptions } from './watch.js';

interface RegistrationOptions extends SharedOption, Partial<Card> {
  readonly token?: string;
  /** A program plays, and not a person. It cannot be changed. */
  readonly bot?: boolean;
}

/** A call that fails rejects with a `ProblemError` or a `ConnectionError`, once retrying is of no use. */
export class FourfoldClient {
  constructor(private readonly options: ClientOptions) {}

  /** A client for the same service that acts as the owner of this token. */
  withToken(token: string): FourfoldClient {
    return this.withOptions({ token });
  }

  /** A client like this one, but for these options. */
  withOptions(changes: Partial<ClientOptions>): FourfoldClient {
    return new FourfoldClient({ ...this.options, ...changes });
  }

  /** A client for the admin routes of the same service. */
  asAdmin(token: string): AdminClient {
    return new AdminClient({ ...this.options, token });
  }

  /** The token is made here, so that a lost reply does not lose it. Give one to stay safe across a restart too. */
  register(
    name: string,
    tokenOrOptions?: string | RegistrationOptions,
    ticket?: string,
    options?: RegistrationOptions,
  ): Promise<NewPlayer> {
    const given = typeof tokenOrOptions === 'string' ? { token: tokenOrOptions } : tokenOrOptions;
    const { token = newToken(), ...others } = { ticket, ...options, ...given };
    return send(this.options, {
      method: 'POST',
      path: '/v1/players',
      body: { name, token, ...others },
      isRepeatable: true,
    });
  }

  me(): Promise<Player> {
    return this.get('/v1/me');
  }

  rename(name: string): Promise<Player> {
    return send(this.options, { method: 'PATCH', path: '/v1/me', body: { name } });
  }

  /** Every other token of the player stops working, this client's too, and so does their card. Go on with `withToken`. */
  replaceToken(token = newToken(), card?: Card): Promise<NewToken> {
    return send(this.options, {
      method: 'POST',
      path: '/v1/me/token',
      body: { token, ...card },
      isRepeatable: true,
    });
  }

  tokens(): Promise<Devices> {
    return this.get('/v1/me/tokens');
  }

  endToken(id: number): Promise<void> {
    return send(this.options, deleteCall(`/v1/me/tokens/${id}`));
  }

  club(): Promise<Club> {
    return this.get('/v1/club');
  }

  /** The old code and link stop working. No device is signed out. */
  replaceCode(card = newCard()): Promise<Card> {
    return send(this.options, { method: 'POST', path: '/v1/me/code', body: card, isRepeatable: true });
  }

  signInWithCode(code: string, token = newToken(), { shared }: SharedOption = {}): Promise<Registration> {
    return send(this.options, {
      method: 'POST',
      path: '/v1/sign-in/code',
      body: { code, token, shared },
      isRepeatable: true,
    });
  }

  /** A link works once, and for a repeat with the same token. */
  signInWithLink(secret: string, token = newToken(), { shared }: SharedOption = {}): Promise<Registration> {
    return send(this.options, {
      method: 'POST',
      path: '/v1/sign-in/link',
      body: { secret, token, shared },
      isRepeatable: true,
    });
  }

  beginSignIn(): Promise<SignInStart> {
    return send(this.options, { method: 'POST', path: '/v1/sign-in', isRepeatable: true });
  }

  /** `query` is that with which the provider sent the browser back. A `ticket` is for `link` or `register`. */
  finishSignIn(
    secret: string,
    query: string,
    token = newToken(),
    { shared }: SharedOption = {},
  ): Promise<SignInResult> {
    // The service asks the provider up to seven things, and waits five seconds for each.
    const options = { ...this.options, timeoutMs: this.options.timeoutMs ?? 40_000 };
    return send(options, {
      method: 'POST',
      path: '/v1/sign-in/finish',
      body: { secret, query, token, shared },
      isRepeatable: true,
    });
  }

  link(ticket: string): Promise<void> {
    return send(this.options, {
      method: 'POST',
      path: '/v1/me/identity',
      body: { ticket },
      isRepeatable: true,
      reply: 'nothing',
    });
  }

  unlink(): Promise<void> {
    return send(this.options, deleteCall('/v1/me/identity'));
  }

  /** A `PlayerExport`, as a file, since it can be large. */
  exportMe(): Promise<Blob> {
    const options = { ...this.options, timeoutMs: this.options.timeoutMs ?? 300_000 };
    return send(options, { method: 'GET', path: '/v1/me/export', reply: 'json-file' });
  }

  erase(): Promise<void> {
    return send(this.options, { method: 'DELETE', path: '/v1/me', reply: 'nothing' });
  }

  /** It needs no token, even in a closed club. */
  checkErasures(players: readonly string[]): Promise<Erasures> {
    return send(this.options, {
      method: 'POST',
      path: '/v1/erasures/check',
      body: { players },
      isRepeatable: true,
    });
  }

  player(idOrName: string): Promise<Player> {
    return this.get(`/v1/players/${segment(idOrName)}`);
  }

  players(filter?: PlayerListRequest): Promise<Page<Player>> {
    return this.get('/v1/players', filter);
  }

  createGame(options: CreateGameRequest & KeyOption = {}): Promise<ChangedGame> {
    return this.command('/v1/games', options);
  }

  /** Another player's game, now started, or the caller's own, waiting. */
  quickMatch(options: QuickMatchRequest & KeyOption = {}): Promise<ChangedGame> {
    return this.command('/v1/quick-match', options);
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

  /** Until both players have dropped a disc. */
  abortGame(gameId: string, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.command(`${gamePath(gameId)}/abort`, options);
  }

  draw(gameId: string, action: DrawAction, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.command(`${gamePath(gameId)}/draw`, { ...options, action });
  }

  /** The new game, which starts once both players have asked. */
  rematch(gameId: string, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.command(`${gamePath(gameId)}/rematch`, options);
  }

  game(gameId: string): Promise<Game> {
    return this.get(gamePath(gameId));
  }

  /** Whether the players of a live game are there. Only they and keys may ask. */
  presence(gameId: string): Promise<GamePresence> {
    return this.get(`${gamePath(gameId)}/presence`);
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

  /** Of a finished game. It needs a token, and takes a few seconds the first time. */
  analysis(gameId: string): Promise<Analysis> {
    // It takes seconds, and may wait behind others.
    return this.withOptions({ timeoutMs: this.options.timeoutMs ?? 60_000 }).get(
      `${gamePath(gameId)}/analysis`,
    );
  }

  /** The analysis, or how many games are ahead of it. Ask again until it comes: that keeps the place, however long the line. */
  analysisProgress(gameId: string): Promise<AnalysisProgress> {
    return this.get(`${gamePath(gameId)}/analysis/progress`);
  }

  /** The game as it stands, and then each of its events. */
  watchGame(gameId: string, from?: WatchOptions): AsyncGenerator<Update> {
    return watch(this.options, `${gamePath(gameId)}/stream`, from);
  }

  /** The caller's unfinished games and invitations as they stand, and then each event of those and of later ones. */
  watchMyGames(from?: WatchOptions): AsyncGenerator<Update> {
    return watch(this.options, '/v1/me/stream', from);
  }

  /** Every game as it is created, started, ended and voided. */
  watchLobby(from?: WatchOptions): AsyncGenerator<Update> {
    return watch(this.options, '/v1/stream', from);
  }

  ranking(request?: RankingRequest): Promise<Ranking> {
    return this.get('/v1/rankings', request);
  }

  /** The whole ranking as a file. `semicolon` also gives decimal commas. */
  rankingCsv(request?: RankingRequest & { dialect?: 'comma' | 'semicolon' }): Promise<Blob> {
    return send(this.options, {
      method: 'GET',
      path: '/v1/rankings',
      query: { ...request, format: 'csv' },
      reply: 'file',
    });
  }

  playerStats(idOrName: string): Promise<PlayerStats> {
    return this.get(`/v1/players/${segment(idOrName)}/stats`);
  }

  ratings(idOrName: string, request?: Period & PageRequest): Promise<Page<RatingChange>> {
    return this.get(`/v1/players/${segment(idOrName)}/ratings`, request);
  }

  gameRatings(gameId: string): Promise<GameRatings> {
    return this.get(`${gamePath(gameId)}/ratings`);
  }

  headToHead(idOrName: string, other: string): Promise<HeadToHead> {
    return this.get(`/v1/players/${segment(idOrName)}/versus/${segment(other)}`);
  }

  report(filter?: ResultFilter): Promise<Report> {
    return this.get('/v1/stats', filter);
  }

  boards(request?: PageRequest & Pick<ResultFilter, 'players'>): Promise<Page<BoardUse>> {
    return this.get('/v1/boards', request);
  }

  seasons(request?: PageRequest): Promise<Page<Season>> {
    return this.get('/v1/seasons', request);
  }

  groups(request?: PageRequest): Promise<Page<Group>> {
    return this.get('/v1/groups', request);
  }

  /** The groups against each other. */
  groupRanking(request?: GroupRankingRequest): Promise<GroupRanking> {
    return this.get('/v1/rankings/groups', request);
  }

  groupMembers(groupId: string, request?: PageRequest): Promise<Page<PlayerRef>> {
    return this.get(`/v1/groups/${segment(groupId)}/members`, request);
  }

  tournaments(filter?: TournamentListRequest): Promise<Page<Tournament>> {
    return this.get('/v1/tournaments', filter);
  }

  tournament(id: string): Promise<Tournament> {
    return this.get(tournamentPath(id));
  }

  pairings(id: string, filter?: PairingListRequest): Promise<Page<Pairing>> {
    return this.get(`${tournamentPath(id)}/pairings`, filter);
  }

  standings(id: string, filter?: StandingListRequest): Promise<Page<TournamentStanding>> {
    return this.get(`${tournamentPath(id)}/standings`, filter);
  }

  standingsCsv(
    id: string,
    request?: Omit<StandingListRequest, 'limit' | 'cursor'> & { dialect?: 'comma' | 'semicolon' },
  ): Promise<Blob> {
    return send(this.options, {
      method: 'GET',
      path: `${tournamentPath(id)}/standings`,
      query: { ...request, format: 'csv' },
      reply: 'file',
    });
  }

  /** The tournament as it stands, and again after any change. */
  watchTournament(
    id: string,
    from?: WatchOptions,
  ): AsyncGenerator<TournamentUpdate & Pick<Update, 'cursor'>> {
    return watch<TournamentUpdate>(this.options, `${tournamentPath(id)}/stream`, from);
  }

  enter(tournamentId: string, options: KeyOption = {}): Promise<Tournament> {
    return send(this.options, commandCall(`${tournamentPath(tournamentId)}/entry`, options));
  }

  withdraw(tournamentId: string): Promise<void> {
    return send(this.options, deleteCall(`${tournamentPath(tournamentId)}/entry`));
  }

  /** Of a finished game. As JSON, it is what `fourfold check-proof` takes. */
  proof(gameId: string): Promise<Proof> {
    return this.get(`${gamePath(gameId)}/proof`);
  }

  checkpoint(): Promise<string> {
    return send(this.options, { method: 'GET', path: '/v1/checkpoint', reply: 'text' });
  }

  checkpointKey(): Promise<string> {
    return send(this.options, { method: 'GET', path: '/v1/checkpoint/key', reply: 'text' });
  }

  /** Between the sizes of two checkpoints. */
  consistency(from: number, to: number): Promise<Consistency> {
    return this.get('/v1/checkpoint/consistency', { from, to });
  }

  readiness(): Promise<Readiness> {
    return this.get('/health/ready');
  }

  private get<Reply>(path: string, query?: object): Promise<Reply> {
    return send(this.options, { method: 'GET', path, query });
  }

  private command(
    path: string,
    body: KeyOption & { column?: number; action?: DrawAction },
  ): Promise<ChangedGame> {
    return send(this.options, commandCall(path, body));
  }
}

function gamePath(gameId: string): string {
  return `/v1/games/${segment(gameId)}`;
}

function tournamentPath(id: string): string {
  return `/v1/tournaments/${segment(id)}`;
}
