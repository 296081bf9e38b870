const MASK = '***';

/** As replies show it. */
export function shownUrl(url: string): string {
  const parsed = new URL(url);
  return parsed.password ? Object.assign(parsed, { password: MASK }).href : url;
}

/** What follows `Basic` in the header, if the URL has a user or a password. */
export function basicCredentials(url: string): string | undefined {
  const { username, password } = new URL(url);
  return username || password ? btoa(bytesOf(`${username}:${password}`)) : undefined;
}

/** A receiver may repeat the request in its answer. */
export function withoutPassword(answer: string, url: string): string {
  const { password } = new URL(url);
  if (!password) return answer;

  const plain = new TextDecoder().decode(Uint8Array.from(bytesOf(password), (byte) => byte.charCodeAt(0)));
  const forms = [basicCredentials(url) as string, password, plain];
  return answer.replace(new RegExp(forms.map(patternOf).join('|'), 'giu'), MASK);
}

/** A character for each byte. Unlike `decodeURIComponent`, it takes a stray `%` as itself. */
function bytesOf(encoded: string): string {
  return encoded.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

function patternOf(text: string): string {
  return text.replace(/[^a-z\d]/giu, (sign) => `(?:${spellingsOf(sign).join('|')})`);
}

/** As a URL, a form, JSON or HTML may write it. Each has one length, or a search would try every way to cut an answer up. */
function spellingsOf(sign: string): string[] {
  const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');
  return [
    Array.from(new TextEncoder().encode(sign), (byte) => `%${hex(byte, 2)}`).join(''),
    sign.replace(/[^]/g, (unit) => `\\\\u${hex(unit.charCodeAt(0), 4)}`),
    String.raw`&#?\w{1,8};`,
    `\\\\?\\u{${hex(Number(sign.codePointAt(0)), 1)}}`,
    ...(sign === ' ' ? [String.raw`\+`] : []),
  ];
}
