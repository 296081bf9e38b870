import { expect, it } from '@jest/globals';
import { decode, isEncoding, MAX_ROSTER_BYTES, requireSize } from './decode.js';

const bytes = (text, encoding = 'latin1') => new Uint8Array(Buffer.from(text, encoding));

it.each([
  ['UTF-8', bytes('Róża', 'utf8'), undefined],
  ['the encoding that is given', bytes('R\xF3\xBFa'), 'windows-1250'],
  ['a UTF-8 mark before that', bytes('\uFEFFRóża', 'utf8'), 'windows-1250'],
  ['a UTF-16 mark', bytes('\uFEFFRóża', 'utf16le'), undefined],
])('reads %s', (_, file, encoding) => {
  expect(decode(file, encoding)).toBe('Róża');
});

it.each([
  ['R\xF3\xBFa', 'not-in-encoding', 'The file is not UTF-8 text.'],
  [
    'O\0l\0a\0',
    'not-in-encoding',
    'The file is not UTF-8 text: it is binary, or in UTF-16 with no byte-order mark.',
  ],
  ['PK\x03\x04\x14\0', 'not-text', 'This is a workbook (.xlsx or .ods) or another ZIP file.'],
])('refuses %j', (text, code, cause) => {
  expect(() => decode(bytes(text))).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(cause) }),
  );
});

it('knows the labels of encodings', () => {
  expect(['CP1250', 'latin2', 'shift_jis', 'polish', 'iso-2022-kr'].map(isEncoding)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});

it('states the limit', () => {
  expect(() => requireSize(MAX_ROSTER_BYTES, MAX_ROSTER_BYTES)).not.toThrow();
  expect(() => requireSize(MAX_ROSTER_BYTES + 1, MAX_ROSTER_BYTES)).toThrow(
    'The file is over the limit of 1 MiB. Split it.',
  );
});
