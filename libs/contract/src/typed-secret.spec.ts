import { expect, it } from '@jest/globals';
import { secretIn } from './typed-secret.js';

it.each([
  '7G2KM-Q9XWD-4BT0E',
  ' 7g2km q9xwd 4bto ',
  '7G2KM–Q9XWD–4BT0E',
  'abcdefghjkmnp42',
  'ABCDE-FGHJK-MNPQR',
  '7G2KM - Q9XWD - 4BT0E',
  'abcde4fghi2klmn',
  'ABCDE-FGHIJ-KLM42',
  '42CDE-FGHIJ-KLMNO',
  'ABCDEFGHJKMNP42',
  'ABCDEfghjkmnp42',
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
  'R2D2',
  'TheGreatR2D2OfNaboo',
  'Bethanys42Keeps',
  'abcdefghjkmnpq42',
  'abcdefghjkmnpqr',
  'MARIA-LOPEZ-OLSEN',
  'ANDREW-SMITH-20101',
  'SMITH-20101-ANDREW',
])('takes "%s" for a name', (typed) => {
  expect(secretIn(typed)).toBeUndefined();
});

const TOKEN = 'a-B_3'.repeat(9);

it.each([
  [` ${TOKEN} `, 'token', TOKEN],
  [`https://club.example/#/account?token=${TOKEN}`, 'token', TOKEN],
  ['https://club.example/#/account?link=a-B_3&from=mail', 'link', 'a-B_3'],
  ['https://club.example/#/account?link=', 'link', ''],
])('finds the secret in "%s"', (typed, kind, secret) => {
  expect(secretIn(typed)).toEqual({ kind, secret });
});
