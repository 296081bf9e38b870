import type { Account, NameCheck } from '#contract';
import { quoted } from './faults.js';
import { notAName } from './names.js';
import type { Roster } from './roster.js';

export type PreviewLine = { readonly line: number } & (
  | { readonly status: 'new'; readonly name: string; readonly key: string }
  | { readonly status: 'enrolled'; readonly name: string; readonly player: Account; readonly message: string }
  | { readonly status: 'fault'; readonly name: string | null; readonly message: string }
);

/** What enrolling would do with each line, in their order. `checks` answers the roster's names, in theirs. */
export function previewRoster(
  { names, faults }: Roster,
  checks: readonly NameCheck[],
  areBots = false,
): PreviewLine[] {
  const firstWith = new Map<string, { line: number; name: string }>();

  const judged = names.map(({ line, name }, index): PreviewLine => {
    const { key, player } = checks[index] ?? {};
    if (!key) return { line, name, status: 'fault', message: notAName(name) };

    const earlier = firstWith.get(key);
    if (earlier) {
      const message = `${quoted(name)} clashes with ${quoted(earlier.name)} on line ${earlier.line}. Remove one, or tell them apart.`;
      return { line, name, status: 'fault', message };
    }
    firstWith.set(key, { line, name });
    if (!player) return { line, name, key, status: 'new' };

    const spelling = player.name === name ? '' : `, as ${quoted(player.name ?? '')}`;
    const kind = Boolean(player.bot) === areBots ? '' : ` It is a ${areBots ? 'person' : 'bot'}’s name.`;
    return {
      line,
      name,
      status: 'enrolled',
      player,
      message: `${quoted(name)} is enrolled already${spelling}.${kind}`,
    };
  });

  const unread = faults.map((fault): PreviewLine => ({ ...fault, name: null, status: 'fault' }));
  return [...judged, ...unread].sort((a, b) => a.line - b.line);
}
