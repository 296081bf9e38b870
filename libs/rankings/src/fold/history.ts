import { sortInTurns } from '../ranks.js';
import { byPlay, earlier, firstIndex, type Game, type Point } from './game.js';

/** What the log says to the rankings, at a position and a time. A void or a correction names its game by the position of that `result`. */
export type Fact = { readonly position: number; readonly at: number } & (
  | { readonly kind: 'result'; readonly game: Game; readonly result: number | null }
  | { readonly kind: 'void' | 'unvoid'; readonly result: number }
  | { readonly kind: 'merge'; readonly player: string; readonly into: string }
  | { readonly kind: 'unmerge' | 'suspend' | 'reinstate' | 'erase'; readonly player: string }
  | { readonly kind: 'unrated'; readonly result: number | null }
);

/** Each value that some things have had, so that any can be read as of a position. */
class Timeline<Key, Value> {
  private readonly changes = new Map<Key, { position: number; value: Value }[]>();

  set(key: Key, position: number, value: Value): void {
    this.changes.set(key, [...(this.changes.get(key) ?? []), { position, value }]);
  }

  get(key: Key, position: number): Value | undefined {
    return this.changes.get(key)?.findLast((change) => change.position <= position)?.value;
  }
}

/**
 * Which games count as of any position, and whose they are. That is all that a void, a correction, a late entry or a
 * merge changes. It only grows, so its answer for a position stays the same.
 */
export class History {
  /** The last fact. */
  end?: Pick<Fact, 'position' | 'at'>;
  /** They are in no ranking, whatever its position. */
  readonly erased = new Set<string>();
  private readonly byEntry: Game[] = [];
  private readonly inOrderOfPlay: Game[] = [];
  /** In the order of entry. */
  private readonly byAccount = new Map<string, Game[]>();
  /** The accounts that have ever been merged into each. */
  private readonly mergedFrom = new Map<string, string[]>();
  private readonly voided = new Timeline<Game, boolean>();
  private readonly mergedInto = new Timeline<string, string | undefined>();
  private readonly suspended = new Timeline<string, boolean>();
  /** One with no game is a merge of its player, or the end of one. */
  private readonly corrections: { position: number; players: readonly string[]; game?: Game }[] = [];
  /** Of each fact that changed a ranking. A time is the latest so far: clocks differ, and a time must lead to one position. */
  private readonly moments = { positions: [] as number[], times: [] as number[] };

  add(fact: Fact): void {
    const { position, at } = (this.end = fact);
    switch (fact.kind) {
      case 'unrated':
        if (!this.setVoided(fact.result, position, true)) return;
        break;
      case 'erase':
        this.erased.add(fact.player);
        return;
      case 'result':
        this.byEntry.push(fact.game);
        pushTo(this.byAccount, fact.game.first, fact.game);
        pushTo(this.byAccount, fact.game.second, fact.game);
        // The original's own void comes one event later, and both must not count until then.
        this.setVoided(fact.result, position, true);
        break;
      case 'void':
      case 'unvoid':
        if (!this.setVoided(fact.result, position, fact.kind === 'void')) return;
        break;
      case 'merge':
      case 'unmerge':
        this.mergedInto.set(fact.player, position, fact.kind === 'merge' ? fact.into : undefined);
        if (fact.kind === 'merge') pushTo(this.mergedFrom, fact.into, fact.player);
        this.corrections.push({ position, players: [fact.player] });
        break;
      case 'suspend':
      case 'reinstate':
        this.suspended.set(fact.player, position, fact.kind === 'suspend');
    }
    this.moments.positions.push(position);
    this.moments.times.push(Math.max(at, this.moments.times.at(-1) ?? at));
  }

  /** Call it after adding facts, before asking about their positions. */
  async sort(): Promise<void> {
    const known = this.inOrderOfPlay;
    const added = this.byEntry.slice(known.length);
    const from = added.reduce<Point | undefined>(earlier, undefined);
    if (!from) return;
    const start = this.indexOf(from);
    const sorted = await sortInTurns(
      known.slice(start).concat(added),
      (a, b) => byPlay(a, b) || a.position - b.position,
    );
    sorted.forEach((game, index) => (known[start + index] = game));
  }

  /** The games that count as of a position, in the order of play, from a point on. */
  counted(position: number, from: Point): Game[] {
    return this.thatCount(this.inOrderOfPlay.slice(this.indexOf(from)), position);
  }

  /** Those of one player, in the order of play, at a cost that does not grow with the club. */
  gamesOf(player: string, position: number): Game[] {
    const games = this.accountsOf(player, position).flatMap((account) => this.byAccount.get(account) ?? []);
    return this.thatCount(games, position).sort(byPlay);
  }

  /** The players for whom these accounts count, unless they are erased. */
  ownersOf(accounts: readonly string[], position: number): Set<string> {
    return new Set(
      accounts.map((account) => this.ownerOf(account, position)).filter((id) => !this.erased.has(id)),
    );
  }

  /** Before this point, the same games count at both positions, for the same players. Nothing, if that holds throughout. */
  earliestChange(before: number, after: number): Point | undefined {
    const isBetween = ({ position }: { position: number }): boolean => position > before && position <= after;
    const corrections = this.corrections.filter(isBetween);
    const hasMoved = (player: string): boolean =>
      this.ownerOf(player, before) !== this.ownerOf(player, after);
    const merged = corrections.some(({ game }) => !game)
      ? this.inOrderOfPlay.find(({ first, second }) => hasMoved(first) || hasMoved(second))
      : undefined;
    const entered = this.byEntry.slice(this.entryIndexOf(before + 1)).filter(isBetween);
    return [...entered, ...corrections.map(({ game }) => game)].reduce<Point | undefined>(earlier, merged);
  }

  /** Whose games a void or a merge between two positions has changed. */
  correctedBetween(before: number, after: number): string[] {
    return this.corrections
      .filter(({ position }) => position > before && position <= after)
      .flatMap(({ players }) =>
        players.flatMap((player) => [this.ownerOf(player, before), this.ownerOf(player, after)]),
      );
  }

  /** The position of the last event that changed a ranking before a time, or 0. */
  positionBefore(time: number): number {
    const { positions, times } = this.moments;
    return positions[firstIndex(times.length, (index) => Number(times[index]) >= time) - 1] ?? 0;
  }

  gameAt(position: number): Game | undefined {
    const game = this.byEntry[this.entryIndexOf(position)];
    return game?.position === position ? game : undefined;
  }

  isSuspended(player: string, position: number): boolean {
    return this.suspended.get(player, position) ?? false;
  }

  private thatCount(candidates: readonly Game[], position: number): Game[] {
    const games: Game[] = [];
    for (const game of candidates) {
      if (game.position > position || this.voided.get(game, position)) continue;
      const [first, second] = [this.ownerOf(game.first, position), this.ownerOf(game.second, position)];
      if (first === game.first && second === game.second) games.push(game);
      else if (first !== second) games.push({ ...game, first, second });
    }
    return games;
  }

  private accountsOf(player: string, position: number): string[] {
    const merged = [...new Set(this.mergedFrom.get(player))].filter(
      (account) => this.mergedInto.get(account, position) === player,
    );
    return [player, ...merged.flatMap((account) => this.accountsOf(account, position))];
  }

  /** `false` if there is no such rated game. */
  private setVoided(result: number | null, position: number, isVoided: boolean): boolean {
    const game = result === null ? undefined : this.gameAt(result);
    if (!game) return false;
    this.voided.set(game, position, isVoided);
    this.corrections.push({ position, game, players: [game.first, game.second] });
    return true;
  }

  private ownerOf(player: string, position: number): string {
    const into = this.mergedInto.get(player, position);
    return into === undefined ? player : this.ownerOf(into, position);
  }

  private indexOf(point: Point): number {
    const games = this.inOrderOfPlay;
    return firstIndex(games.length, (index) => byPlay(games[index] as Game, point) >= 0);
  }

  private entryIndexOf(position: number): number {
    return firstIndex(this.byEntry.length, (index) => Number(this.byEntry[index]?.position) >= position);
  }
}

function pushTo<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
