import { TOKEN } from './player.js';

export interface TypedSecret {
  readonly kind: 'token' | 'link' | 'code';
  readonly secret: string;
}

/** What was given in place of a name, if it is plainly no name. A mistyped code must not be registered as one. */
export function secretIn(typed: string): TypedSecret | undefined {
  const text = typed.trim();
  const [, parameter, secret = ''] = /#\/account\?(link|token)=([\w-]*)/.exec(text) ?? [];
  if (parameter) return { kind: parameter === 'link' ? 'link' : 'token', secret };
  if (TOKEN.test(text)) return { kind: 'token', secret: text };
  return looksLikeCode(text) ? { kind: 'code', secret: text } : undefined;
}

function looksLikeCode(text: string): boolean {
  const dashed = text.normalize('NFKC').replace(/[\s\p{Pd}\u2212]+/gu, '-');
  const bare = dashed.replaceAll('-', '');
  if (!/^([a-z\d]{4,6}(-[a-z\d]{4,6}){2}|[a-z\d]{14,16})$/i.test(dashed)) return false;

  // A name has its digits in one place, and most have an I, an L, an O or a U, which no code has.
  if (/\d[a-z]+\d/i.test(bare)) return true;
  const isWhole = /^[\dA-HJKMNP-TV-Z]{15}$/i.test(bare);
  const isAsPrinted = /^[A-Z\d]{5}(-[A-Z\d]{5}){2}$/.test(dashed);
  const isInOneCase = !/[a-z].*[A-Z]/.test(bare);
  return /\d/.test(bare) ? isAsPrinted || (isWhole && isInOneCase) : isAsPrinted && isWhole;
}
