import { expect, it } from '@jest/globals';
import { CLASSIC } from '#rules';
import { allowedTerms } from './rated-boards.js';

const clock = { initialSeconds: 60, incrementSeconds: 0 };

it.each([
  ['any board is rated if none is listed', { columns: 9 }, undefined, true],
  ['a listed board is rated', {}, [{ ...CLASSIC, rows: 7 }, CLASSIC], true],
  ['a listed board may be played unrated', { rated: false }, [CLASSIC], false],
  ['other columns are unrated', { columns: 8 }, [CLASSIC], false],
  ['other rows are unrated', { rows: 7 }, [CLASSIC], false],
  ['another length of line is unrated', { connect: 5 }, [CLASSIC], false],
])('%s', (_, changes, ratedBoards, rated) => {
  const terms = { ...CLASSIC, rated: true, clock, ...changes };

  expect(allowedTerms(terms, ratedBoards)).toEqual({ ...terms, rated });
});
