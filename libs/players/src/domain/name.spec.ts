import { describe, it } from '@jest/globals';
import { expect } from 'chai';
import { isValidName, nameKey, tidyName } from './name.js';

describe('a name', () => {
  it.each([
    ['  Ola  ', 'Ola'],
    ['Anna \u00a0 Maria\n', 'Anna Maria'],
    ['Zoe\u0308', 'Zoë'],
    ['ŁUKASZ', 'ŁUKASZ'],
    ['Ｏｌａ', 'Ｏｌａ'],
  ])('typed as %j is kept as %j', (typed, kept) => {
    expect(tidyName(typed)).to.be.a('string').that.equals(kept).and.satisfies(isValidName);
  });

  it.each(['x', '李雷', 'محمد', '👩‍👩‍👧', '🎲'.repeat(40), "O'Neil; --", '=1+1', '<b>', 'a/b', 'J. R.', '42'])(
    'may be %j',
    (name) => {
      expect(tidyName(name)).to.equal(name).and.satisfy(isValidName);
    },
  );

  it.each([
    ['empty', ''],
    ['only spaces', '   '],
    ['41 characters long', 'x'.repeat(41)],
    ['only dots', '..'],
    ['only dots and invisible characters', '.\u200b…'],
    ['only invisible characters', '\u200b\u3164\u2800'],
    ['only an accent', '\u0301'],
    ['broken by a line', 'Ola\nJan'],
    ['broken by a tab', 'Ola\tJan'],
    ['coloured by an escape', '\u001b[31mOla'],
    ['cut by a NUL', 'Ola\0'],
    ['turned round by an override', 'Ola\u202e'],
    ['half a character', 'Ola\ud83c'],
    ['shaped like an id', '0194F0A2-7C1E-7000-8000-000000000000'],
  ])('may not be %s', (_, name) => {
    expect(tidyName(name)).to.not.satisfy(isValidName);
  });
});

describe('two names', () => {
  it.each([
    ['Ola', 'oLA'],
    ['Łukasz', 'łUKASZ'],
    ['Ola', 'Ｏｌａ'],
    ['Ola', 'O\u200bla\u00ad'],
    ['Anna Maria', 'Anna \u200b Maria'],
    ['Zoë', 'Zoe\u200d\u0308'],
    ['Strauß', 'STRAUSS'],
    ['Strauß', 'STRAUẞ'],
    ['Οδυσσεύς', 'ΟΔΥΣΣΕΎΣ'],
  ])('clash: %j and %j', (one, other) => {
    expect(nameKey(one)).to.equal(nameKey(other));
  });

  it.each([
    ['Łukasz', 'Lukasz'],
    ['Zoë', 'Zoe'],
    ['Yıldız', 'Yildiz'],
    ['Anna Maria', 'AnnaMaria'],
  ])('do not clash: %j and %j', (one, other) => {
    expect(nameKey(one)).to.not.equal(nameKey(other));
  });
});
