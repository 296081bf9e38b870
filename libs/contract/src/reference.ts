export const MAX_REFERENCE_LENGTH = 40;

export const REFERENCE_RULE = `1 to ${MAX_REFERENCE_LENGTH} printable characters`;

export function tidyReference(typed: string): string {
  return typed
    .normalize('NFC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Z}+/gu, ' ')
    .trim();
}

export function isReference(value: unknown): boolean {
  return (
    typeof value === 'string' && value.length <= MAX_REFERENCE_LENGTH && /^[^\p{Cc}\p{Cs}]+$/u.test(value)
  );
}

/** Equal for two references that clash, as in the index `players_reference`. */
export function referenceKey(reference: string): string {
  return reference.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}
