import { expect, it } from '@jest/globals';
import { promptFor } from './discovery.js';

it.each([
  ['https://login.school.example', undefined, 'login'],
  ['https://accounts.google.com', undefined, 'select_account'],
  ['https://login.school.example', ['none', 'select_account'], 'select_account'],
  ['https://login.school.example', ['select_account', 'login'], 'login'],
  ['https://login.school.example', ['create'], 'login'],
])('%s, which advertises %j, is sent the prompt %s', (issuer, advertised, prompt) => {
  expect(promptFor({ issuer, prompt_values_supported: advertised })).toBe(prompt);
});
