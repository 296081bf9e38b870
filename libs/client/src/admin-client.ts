import type {
  Account,
  AccountAuditEntry,
  AccountListRequest,
  AuditEntry,
  Backup,
  BackupPage,
  ChangedGame,
  Card,
  Enrolment,
  FairPlayPair,
  Group,
  GroupRequest,
  Head,
  Key,
  Keyholder,
  LogSearchRequest,
  NameChecks,
  NewKey,
  NewPlayer,
  NewToken,
  NewWebhook,
  Page,
  PageRequest,
  Pairing,
  Period,
  PlayerKind,
  PlayerFairPlay,
  PlayerCards,
  ProjectionStatus,
  RecordOutcomes,
  CorrectionRequest,
  RecordRequest,
  ReferencedRecordRequest,
  ResultRequest,
  Role,
  Season,
  SeasonRequest,
  StoredEvent,
  Tournament,
  TournamentAuditEntry,
  TournamentChanges,
  TournamentRequest,
  VerifyLine,
  VerifyRequest,
  VoidedGames,
  VoidGamesRequest,
  VoidReason,
  Webhook,
  WebhookRequest,
  Winner,
} from '#contract';
import {
  commandCall,
  type CommandOptions,
  deleteCall,
  type KeyOption,
  newKeyToken,
  newToken,
  type NoteOption,
  segment,
} from './calls.js';
import { readLines } from './lines.js';
import { type Call, type ClientOptions, send } from './transport.js';
import { type Update, watch, type WatchOptions } from './watch.js';

/** The admin routes. It rejects as `FourfoldClient` does. */
export class AdminClient {
  constructor(private readonly options: ClientOptions) {}

  /** The name and the role of this client's own key. */
  me(): Promise<Keyholder> {
    return this.send({ method: 'GET', path: '/me' });
  }

  keys(query?: PageRequest): Promise<Page<Key>> {
    return this.send({ method: 'GET', path: '/keys', query });
  }

  /** The token is made here, so that a lost reply does not lose it. */
  createKey(name: string, role: Role, token = newKeyToken()): Promise<NewKey> {
    return this.send({ method: 'POST', path: '/keys', body: { name, role, token }, isRepeatable: true });
  }

  revokeKey(keyId: string): Promise<void> {
    return this.send(deleteCall(`/keys/${segment(keyId)}`));
  }

  head(): Promise<Head> {
    return this.send({ method: 'GET', path: '/head' });
  }

  events(query?: LogSearchRequest): Promise<Page<StoredEvent>> {
    return this.send({ method: 'GET', path: '/events', query });
  }

  /** The log's events, by default from now on. `type` may be a list, with commas. */
  watchLog({ type, ...from }: WatchOptions & Pick<LogSearchRequest, 'type'> = {}): AsyncGenerator<
    StoredEvent & Pick<Update, 'cursor'>
  > {
    return watch<StoredEvent>(this.options, '/v1/admin/stream', from, { type });
  }

  audit(gameId: string, query?: PageRequest): Promise<Page<AuditEntry>> {
    return this.send({ method: 'GET', path: `/games/${segment(gameId)}/audit`, query });
  }

  auditPlayer(idOrName: string, query?: PageRequest): Promise<Page<AccountAuditEntry>> {
    return this.send({ method: 'GET', path: `/players/${segment(idOrName)}/audit`, query });
  }

  /** A `PlayerExport` with its `notes`, as a file, since it can be large. */
  exportPlayer(idOrName: string): Promise<Blob> {
    return this.sendSlow({ method: 'GET', path: `/players/${segment(idOrName)}/export`, reply: 'json-file' });
  }

  /** By the position of its event. */
  eraseNote(position: number): Promise<void> {
    return this.send(deleteCall(`/notes/${position}`));
  }

  /** Progress and findings as they come, and then the verdict. */
  async *verify(body: VerifyRequest = {}): AsyncGenerator<VerifyLine> {
    for await (const lines of this.lines({ method: 'POST', path: '/verify', body }, 'verdict')) {
      yield* lines.map((line) => JSON.parse(line) as VerifyLine);
    }
  }

  /** The export's lines, a batch at a time, without their line ends. */
  export(query?: { force?: boolean }): AsyncGenerator<string[]> {
    return this.lines({ method: 'GET', path: '/export', query }, 'trailer');
  }

  backups(query?: PageRequest): Promise<BackupPage> {
    return this.send({ method: 'GET', path: '/backups', query });
  }

  /** A large store needs a longer `timeoutMs`. */
  makeBackup(): Promise<Backup> {
    return this.send({ method: 'POST', path: '/backups' });
  }

  voidGame(
    gameId: string,
    reason: VoidReason,
    options: CommandOptions & NoteOption = {},
  ): Promise<ChangedGame> {
    const body = { ...options, reason };
    return this.send(commandCall(`/games/${segment(gameId)}/void`, body));
  }

  unvoidGame(gameId: string, options: CommandOptions = {}): Promise<ChangedGame> {
    return this.send(commandCall(`/games/${segment(gameId)}/unvoid`, options));
  }

  recordGame(request: RecordRequest & KeyOption): Promise<ChangedGame> {
    return this.send(commandCall('/games', request));
  }

  /** Gives the game that takes the recorded one's place. What is left out stays as it was. */
  correctGame(gameId: string, request: CorrectionRequest & KeyOption): Promise<ChangedGame> {
    return this.send(commandCall(`/games/${segment(gameId)}/correct`, request));
  }

  /** A game whose `reference` has been recorded is not stored again. */
  recordGames(games: readonly ReferencedRecordRequest[], { dryRun = false } = {}): Promise<RecordOutcomes> {
    return this.sendSlow({
      method: 'POST',
      path: '/games/batch',
      body: { games, dryRun },
      isRepeatable: true,
    });
  }

  adjudicate(
    gameId: string,
    winner: Winner,
    options: CommandOptions & NoteOption = {},
  ): Promise<ChangedGame> {
    const body = { ...options, winner };
    return this.send(commandCall(`/games/${segment(gameId)}/adjudicate`, body));
  }

  /** Ends a waiting or live game with no result. */
  cancelGame(gameId: string, options: CommandOptions & NoteOption = {}): Promise<ChangedGame> {
    return this.send(commandCall(`/games/${segment(gameId)}/cancel`, options));
  }

  /** All of a player's finished games, or those that the request names. `dryRun` only lists them. */
  voidGames(playerId: string, request: VoidGamesRequest & KeyOption): Promise<VoidedGames> {
    return this.sendSlow(commandCall(`/players/${segment(playerId)}/void-games`, request));
  }

  fairPlay(query?: Period & PageRequest & { players?: PlayerKind }): Promise<Page<FairPlayPair>> {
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

  createPlayer(name: string, token = newToken(), { bot }: { bot?: boolean } = {}): Promise<NewPlayer> {
    return this.send({
      method: 'POST',
      path: '/players',
      body: { name, token, bot },
      isRepeatable: true,
    });
  }

  checkNames(names: readonly string[], references?: readonly (string | null)[]): Promise<NameChecks> {
    return this.send({
      method: 'POST',
      path: '/players/check',
      body: { names, references },
      isRepeatable: true,
    });
  }

  /** All or none. The tokens are made here, so that a lost reply does not lose them. */
  enrol(
    names: readonly string[],
    tokens: readonly string[] = names.map(() => newToken()),
    cards?: readonly Card[],
    { bot, references }: { bot?: boolean; references?: readonly (string | null)[] } = {},
  ): Promise<Enrolment> {
    const body = {
      names,
      bot,
      references,
      tokens,
      codes: cards?.map(({ code }) => code),
      linkSecrets: cards?.map(({ linkSecret }) => linkSecret),
    };
    return this.send({ method: 'POST', path: '/players/batch', body, isRepeatable: true });
  }

  renamePlayer(playerId: string, name: string): Promise<Account> {
    return this.send({ method: 'PATCH', path: `/players/${segment(playerId)}`, body: { name } });
  }

  /** The club's own number for them. */
  setReference(playerId: string, reference: string): Promise<Account> {
    const path = `/players/${segment(playerId)}/reference`;
    return this.send({ method: 'POST', path, body: { reference }, isRepeatable: true });
  }

  removeReference(playerId: string): Promise<void> {
    return this.send(deleteCall(`/players/${segment(playerId)}/reference`));
  }

  /** Each replaces the player's code and link. No device is signed out. After a failure, ask again. */
  issueCards(players: readonly string[]): Promise<PlayerCards> {
    return this.send({ method: 'POST', path: '/players/cards', body: { players } });
  }

  /** With a new card. The old card ends, with all the old tokens and the link to the provider. */
  replaceToken(playerId: string, token = newToken()): Promise<NewToken> {
    return this.send({
      method: 'POST',
      path: `/players/${segment(playerId)}/token`,
      body: { token },
      isRepeatable: true,
    });
  }

  unlink(playerId: string): Promise<void> {
    return this.send(deleteCall(`/players/${segment(playerId)}/identity`));
  }

  suspend(playerId: string, body?: NoteOption): Promise<Account> {
    return this.send({ method: 'POST', path: `/players/${segment(playerId)}/suspend`, body });
  }

  reinstate(playerId: string): Promise<Account> {
    return this.send({ method: 'POST', path: `/players/${segment(playerId)}/reinstate` });
  }

  /** Closes the first account, whose results then count for the second. */
  merge(playerId: string, into: string, options?: NoteOption & KeyOption): Promise<Account> {
    const request = { into, ...options };
    return this.send(commandCall(`/players/${segment(playerId)}/merge`, request));
  }

  unmerge(playerId: string, options: KeyOption = {}): Promise<Account> {
    return this.send(commandCall(`/players/${segment(playerId)}/unmerge`, options));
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

  /** `players` are ids or names. */
  createGroup(request: GroupRequest & KeyOption): Promise<Group> {
    return this.send(commandCall('/groups', request));
  }

  renameGroup(groupId: string, name: string, options: KeyOption = {}): Promise<Group> {
    const body = { ...options, name };
    return this.send({ ...commandCall(`/groups/${segment(groupId)}`, body), method: 'PATCH' });
  }

  deleteGroup(groupId: string): Promise<void> {
    return this.send(deleteCall(`/groups/${segment(groupId)}`));
  }

  addMembers(groupId: string, players: readonly string[], options: KeyOption = {}): Promise<Group> {
    const body = { ...options, players };
    return this.send(commandCall(`/groups/${segment(groupId)}/members`, body));
  }

  removeMember(groupId: string, idOrName: string): Promise<void> {
    return this.send(deleteCall(`/groups/${segment(groupId)}/members/${segment(idOrName)}`));
  }

  createTournament(request: TournamentRequest & KeyOption): Promise<Tournament> {
    return this.send(commandCall('/tournaments', request));
  }

  changeTournament(id: string, changes: TournamentChanges & KeyOption): Promise<Tournament> {
    return this.sendSlow({ ...commandCall(`/tournaments/${segment(id)}`, changes), method: 'PATCH' });
  }

  enter(tournamentId: string, players: readonly string[], options: KeyOption = {}): Promise<Tournament> {
    const body = { ...options, players };
    return this.onTournament(tournamentId, 'entries', body);
  }

  /** Today's members, but for those who are suspended. */
  enterGroup(tournamentId: string, group: string, options: KeyOption = {}): Promise<Tournament> {
    const body = { ...options, group };
    return this.onTournament(tournamentId, 'entries', body);
  }

  withdraw(tournamentId: string, idOrName: string): Promise<void> {
    return this.send(deleteCall(`/tournaments/${segment(tournamentId)}/entries/${segment(idOrName)}`));
  }

  startTournament(id: string, options: KeyOption = {}): Promise<Tournament> {
    return this.onTournament(id, 'start', options);
  }

  nextRound(id: string, options: KeyOption = {}): Promise<Tournament> {
    return this.onTournament(id, 'next-round', options);
  }

  takeBackRound(id: string, options: KeyOption = {}): Promise<Tournament> {
    return this.onTournament(id, 'take-back-round', options);
  }

  finishTournament(id: string, options: KeyOption = {}): Promise<Tournament> {
    return this.onTournament(id, 'finish', options);
  }

  tournamentAudit(id: string, query?: PageRequest): Promise<Page<TournamentAuditEntry>> {
    return this.send({ method: 'GET', path: `/tournaments/${segment(id)}/audit`, query });
  }

  cancelTournament(id: string, options: KeyOption = {}): Promise<Tournament> {
    return this.onTournament(id, 'cancel', options);
  }

  setResult(tournamentId: string, pairingId: number, result: ResultRequest & KeyOption): Promise<Pairing> {
    return this.onTournament(tournamentId, `pairings/${pairingId}/result`, result);
  }

  webhooks(query?: PageRequest): Promise<Page<Webhook>> {
    return this.send({ method: 'GET', path: '/webhooks', query });
  }

  createWebhook(request: WebhookRequest & KeyOption): Promise<NewWebhook> {
    return this.send(commandCall('/webhooks', request));
  }

  resumeWebhook(id: string, options: KeyOption = {}): Promise<Webhook> {
    return this.send(commandCall(`/webhooks/${segment(id)}/resume`, options));
  }

  deleteWebhook(id: string): Promise<void> {
    return this.send(deleteCall(`/webhooks/${segment(id)}`));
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

  /** The reply may wait for a round to be paired. */
  private onTournament<Reply>(id: string, action: string, body: KeyOption): Promise<Reply> {
    return this.sendSlow(commandCall(`/tournaments/${segment(id)}/${action}`, body));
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
