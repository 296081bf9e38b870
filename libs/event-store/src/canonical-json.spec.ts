import { expect, it } from '@jest/globals';
import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { canonicalJson } from './canonical-json.js';

const text = fc
  .oneof(fc.string({ unit: 'binary' }), fc.nat().map(String))
  .filter((value) => !value.includes('\0'));

const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { depthSize: 'small' },
    fc.oneof(fc.constant(null), fc.boolean(), fc.maxSafeInteger(), text),
    fc.array(tie('json')),
    fc.dictionary(text, fc.option(tie('json'), { nil: undefined }), { noNullPrototype: true }),
  ),
}));

it('agrees with an independent implementation of RFC 8785', () => {
  fc.assert(
    fc.property(json, (value) => {
      expect(canonicalJson(value)).toBe(canonicalize(value));
    }),
    { numRuns: 500 },
  );
});

it.each([[0.5], [NaN], ['\0'], ['\udc00'], [{ '\0': 1 }], [[undefined]], [new Date(0)], [1n]])(
  'refuses %p',
  (value) => {
    expect(() => canonicalJson({ value })).toThrow(/^The log cannot store /);
  },
);
