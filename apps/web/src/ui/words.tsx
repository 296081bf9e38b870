import type { VNode } from 'preact';
import type { Game, PlayerRef, Tournament } from '#client';
import { COMPUTER_ID, isLimitPerMove, spanText, type TimeControl } from '#contract';

export const FORMER_PLAYER = 'A former player';

/**
 * Isolated, so that a name written from right to left does not reorder the text around it. A bot's mark is drawn as no
 * text can be, and comes first, so that a name which is cut short keeps it.
 */
export function Name({ player }: { player: Pick<PlayerRef, 'name' | 'bot'> | null }): VNode {
  if (!player) return <span class="muted">Free seat</span>;
  return (
    <bdi>
      {player.bot && (
        <span class="bot-mark" dir="ltr" title="A program plays for this account">
          Bot{' '}
        </span>
      )}
      {player.name ?? FORMER_PLAYER}
    </bdi>
  );
}

/** The same for the names in one of the service's sentences, by the characters that do what <bdi> does. */
export function isolateNames(sentence: string, { players, invited }: Game): string {
  return [players.red, players.green, invited]
    .flatMap((player) =>
      player?.name && /[\u0590-\u08FF\uFB1D-\uFEFC]/.test(player.name) ? player.name : [],
    )
    .reduce((text, name) => text.split(name).join(`\u2068${name}\u2069`), sentence);
}

export function PlayerLink({ player }: { player: PlayerRef | null }): VNode {
  return player?.name && player.id !== COMPUTER_ID ? (
    <a href={`#/players/${player.id}`}>
      <Name player={player} />
    </a>
  ) : (
    <Name player={player} />
  );
}

export function When({ at, isExact, tz }: { at: string; isExact?: boolean; tz?: string }): VNode {
  return (
    <time dateTime={at}>
      {new Date(at).toLocaleString(undefined, {
        dateStyle: 'medium',
        timeStyle: isExact ? 'medium' : 'short',
        timeZone: tz,
      })}
    </time>
  );
}

export function Day({ at }: { at: string }): VNode {
  return <time dateTime={at}>{new Date(at).toLocaleDateString(undefined, { dateStyle: 'long' })}</time>;
}

type Terms = Pick<Tournament, 'columns' | 'rows' | 'connect' | 'clock' | 'rated'> &
  Partial<Pick<Game, 'computer' | 'recorded'>>;

export function termsText({ columns, rows, connect, clock, rated, computer, recorded }: Terms): string {
  return [
    `${columns} × ${rows}`,
    `${connect} in a line`,
    clock && timeControlText(clock),
    computer ? `Computer: ${computer}` : !rated && 'Unrated',
    recorded && 'Recorded',
  ]
    .filter(Boolean)
    .join(' · ');
}

export function timeControlText(clock: TimeControl): string {
  const { initialSeconds, incrementSeconds, maxSeconds } = clock;
  const initial = spanText(initialSeconds * 1000);
  if (isLimitPerMove(clock)) return `${initial} a move`;
  if (!incrementSeconds) return initial;
  return `${initial} + ${spanText(incrementSeconds * 1000)} a move${maxSeconds ? `, up to ${spanText(maxSeconds * 1000)}` : ''}`;
}

export function boardText(board: string): string {
  return board.replace(/(\d+)x(\d+)x(\d+)/, '$1 × $2, $3 in a line');
}

/** Only all is 100%, and only none is 0%. */
export function percentText(share: number | null): string {
  if (share === null) return '–';
  const percent = Math.round(100 * share);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, percent)) : percent}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;
}

export function listed(items: readonly (string | number)[], word: 'and' | 'or'): string {
  const type = word === 'and' ? 'conjunction' : 'disjunction';
  return new Intl.ListFormat('en-GB', { type }).format(items.map(String));
}
