/** PowerShell's `>` writes UTF-16, whose byte-order mark begins with a byte that UTF-8 never has. */
export function encodingOf(start: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (start[0] === 0xff) return 'utf-16le';
  if (start[0] === 0xfe) return 'utf-16be';
  return 'utf-8';
}
