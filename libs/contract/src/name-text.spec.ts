import { expect, it } from '@jest/globals';
import { nameText } from './name-text.js';

it.each(['Ola', 'Robot', 'bot', 'Ola (4a)', '[ABC] Ola', 'Иван (Ива)'])(
  'leaves a person’s name %j as it is',
  (name) => {
    expect(nameText({ name })).toBe(name);
  },
);

it.each(['Ada', 'Ada [person]', 'Ada [bot]'])('ends a bot’s name %j with its mark', (name) => {
  expect(nameText({ name, bot: true })).toBe(`${name} [bot]`);
});

it.each([
  'Ola [bot]',
  'Ola [BOT].',
  'Ola ( bot )',
  'Ola ［ｂｏｔ］',
  'Ola [b\u043Et]',
  'Ola [b\u200Bot]',
  'Ola ⟦b0t⟧',
  'Ola [bọt]',
])('says that %j is a person', (name) => {
  expect(nameText({ name })).toBe(`${name} [person]`);
});

it('has words for an erased player', () => {
  expect([nameText({ name: null }), nameText({ name: null, bot: true })]).toEqual([
    'A former player',
    'A former player [bot]',
  ]);
});
