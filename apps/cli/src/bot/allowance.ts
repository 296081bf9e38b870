import type { Game } from '#client';
import type { Limits } from '#contest';

/** For a move's way to the server, beyond the delay that was measured. */
const MARGIN_MS = 200;

/** A clock may have thirty days, and a program that hangs must not keep its core for so long. */
const MOST_MS = { move: 60_000, left: 3_600_000, patience: 60_000 };

/** The share of its slack that a move may spend in waiting for a core. */
const WAITING_SHARE = 0.25;

/**
 * A program's time in one game: the server's clock if there is one, and otherwise the bot's own limits.
 * `showUpMs` is what is left of a tournament's time for a first disc.
 */
export class Allowance {
  /** What each move may take, so that the time lasts to a full board. */
  readonly moveMs: number;
  private spareMs: number;

  constructor({ clock, columns, rows }: Game, limits: Limits) {
    this.spareMs = limits.spareMs;
    this.moveMs = limits.moveMs;
    if (!clock) return;

    const { initialSeconds, incrementSeconds } = clock;
    // The first move has no increment yet, and `maxSeconds` is never less than it has.
    const seconds = Math.min(
      initialSeconds,
      incrementSeconds + initialSeconds / Math.ceil((columns * rows) / 2),
    );
    this.moveMs = Math.min(MOST_MS.move, less(1000 * seconds, 2 * MARGIN_MS));
  }

  timeLeftMs(game: Game, showUpMs = Infinity, delayMs = 0): number {
    const ownMs = game.clock ? MOST_MS.left : this.moveMs + this.spareMs;
    return Math.floor(Math.min(ownMs, serversMs(game, showUpMs, delayMs)));
  }

  /** How long the move can wait before its program is asked. */
  patienceMs(game: Game, showUpMs = Infinity): number {
    const slackMs = Math.max(0, serversMs(game, showUpMs, 0) - this.moveMs);
    return Math.min(MOST_MS.patience, WAITING_SHARE * slackMs);
  }

  spend(ms: number): void {
    this.spareMs = Math.max(0, this.spareMs - Math.max(0, ms - this.moveMs));
  }
}

function serversMs({ clock, turn }: Game, showUpMs: number, delayMs: number): number {
  const clockMs = clock && turn ? clock.remainingMs[turn] : Infinity;
  return less(Math.max(0, Math.min(clockMs, showUpMs)), MARGIN_MS + delayMs);
}

/** A margin takes half at most, so that a short clock leaves some time to think. */
function less(ms: number, marginMs: number): number {
  return Math.max(ms / 2, ms - marginMs);
}
