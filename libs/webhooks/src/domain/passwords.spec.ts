import { describe, expect, it } from '@jest/globals';
import { basicCredentials, shownUrl, withoutPassword } from './passwords.js';

const PASSWORD = 'a"b <ż/';
const WITH = `https://ola:${encodeURIComponent(PASSWORD)}@bot.example/`;

describe('a URL’s password', () => {
  it('is masked, and a URL with none stays as it is', () => {
    expect([WITH, 'https://ola@bot.example/a:b@c'].map(shownUrl)).toEqual([
      'https://ola:***@bot.example/',
      'https://ola@bot.example/a:b@c',
    ]);
    expect(withoutPassword('No.', 'https://bot.example/')).toBe('No.');
  });

  it('is decoded for Basic authentication, which a user alone gets too', () => {
    expect([WITH, 'https://ola@bot.example/', 'https://bot.example/'].map(basicCredentials)).toEqual([
      Buffer.from(`ola:${PASSWORD}`).toString('base64'),
      btoa('ola:'),
      undefined,
    ]);
  });

  it.each([
    PASSWORD,
    encodeURIComponent(PASSWORD),
    'a\\"b <\\u017c\\/',
    'a&quot;b+&lt;&#380;/',
    Buffer.from(`ola:${PASSWORD}`).toString('base64'),
  ])('is taken out of an answer that has it as %s', (echo) => {
    expect(withoutPassword(`(${echo}) (${echo})`, WITH)).toBe('(***) (***)');
  });

  it('is not seen where a plus stands for a sign that is no space', () => {
    expect(withoutPassword('a+b', 'https://ola:a.b@bot.example/')).toBe('a+b');
  });

  it.each([encodeURIComponent('Страница не найдена'.repeat(9)), '\\u043d'.repeat(99)])(
    'is not seen in other escaped text, where trying each way to cut that up would take hours (%#)',
    (answer) => {
      expect(withoutPassword(answer, 'https://ola:пароль@bot.example/')).toBe(answer);
      expect(withoutPassword(answer, `https://ola:${'пароль'.repeat(4)}1@bot.example/`)).toBe(answer);
    },
  );
});
