import { expect, it } from '@jest/globals';
import { encodingOf } from './encoding.js';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

it.each([
  ['UTF-8', Buffer.from('Żaneta')],
  ['UTF-8 with a byte-order mark', Buffer.from('\ufeffŻaneta')],
  ['little-endian UTF-16', utf16('Żaneta')],
  ['big-endian UTF-16', utf16('Żaneta').swap16()],
])('knows %s by its first byte', (_, bytes) => {
  expect(new TextDecoder(encodingOf(bytes.subarray(0, 1))).decode(bytes)).toBe('Żaneta');
});

it('takes no bytes for UTF-8', () => {
  expect(encodingOf(new Uint8Array())).toBe('utf-8');
});
