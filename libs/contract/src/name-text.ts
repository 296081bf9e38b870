import type { PlayerRef } from './player.js';

/** Accents, spaces, and what is not drawn. */
const UNSEEN = /[\p{M}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** In any brackets, and with the Greek, Cyrillic and small capital letters that look like its own. */
const LIKE_THE_MARK = /\p{Ps}[bьвβʙƅ][o0оοσօᴏ][tтτᴛ]\p{Pe}/iu;

/** For plain text, where a name could imitate the mark. One that does gets a mark too, so the last is always true. */
export function nameText({ name, bot }: Pick<PlayerRef, 'name' | 'bot'>): string {
  const shown = name ?? 'A former player';
  if (bot) return `${shown} [bot]`;
  const isLikeBot = /\p{Ps}/u.test(shown) && LIKE_THE_MARK.test(shown.normalize('NFKD').replace(UNSEEN, ''));
  return isLikeBot ? `${shown} [person]` : shown;
}
