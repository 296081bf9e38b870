import { expect, it } from '@jest/globals';
import { secretIn } from './typed-secret.js';

it.each([
  '7G2KM-Q9XWD-4BT0E',
  ' 7g2km q9xwd 4bto ',
  '7G2KM–Q9XWD–4BT0E',
  'abcdefghjkmnp42',
  'ABCDE-FGHJK-MNPQR',
])('takes "%s" for a code', (typed) => {
  expect(secretIn(typed)?.kind).toBe('code');
});

it.each([
  'Ola',
  'ANNA-MARIA-LOPEZ',
  'Kasia2010Nowak',
  'Player2Awesome',
  'StephenKeys2010',
  'Super Mario 64bit',
  'James Grant Ember',
])('takes "%s" for a name', (typed) => {
  expect(secretIn(typed)).toBeUndefined();
});
