import { expect, it } from '@jest/globals';
import { includesRole, ROLES } from '#contract';
import { createKey, decideAgain, evolve, revokeKey } from './key.js';

const created = (role) => ({ type: 'KeyCreated', data: { keyId: 'key', role } });
const revoked = { type: 'KeyRevoked', data: {} };
const after = (...events) =>
  events.map((event, index) => ({ ...event, at: `time ${index + 1}` })).reduce(evolve, undefined);

it('is made with a role, and revoked once', () => {
  expect(createKey('key', 'auditor')).toEqual([created('auditor')]);
  expect(revokeKey(after(created('auditor')))).toEqual([revoked]);
  expect(revokeKey(after(created('auditor'), revoked))).toEqual([]);
  expect(() => revokeKey(undefined)).toThrow(
    expect.objectContaining({
      code: 'key-not-found',
      message: expect.stringContaining('GET /v1/admin/keys'),
    }),
  );
});

it('remembers when it was made and revoked', () => {
  const key = { id: 'key', role: 'reader', createdAt: 'time 1' };

  expect([after(created('reader')), after(created('reader'), revoked)]).toEqual([
    { ...key, revokedAt: null },
    { ...key, revokedAt: 'time 2' },
  ]);
});

it('cannot fold an event from the future', () => {
  expect(() => after(created('reader'), { type: 'KeyCut', data: {} })).toThrow('A key cannot fold KeyCut.');
});

it('has the rights of each role up to its own', () => {
  expect(ROLES.map((held) => ROLES.filter((needed) => includesRole(held, needed)))).toEqual([
    ['reader'],
    ['reader', 'auditor'],
    ['reader', 'auditor', 'organiser'],
    ['reader', 'auditor', 'organiser', 'admin'],
  ]);
});

it.each([
  [undefined, created('admin'), 'admin', [created('admin')]],
  [undefined, created('reader'), 'organiser', []],
  [undefined, created('reader'), undefined, []],
  [undefined, created('owner'), 'admin', []],
  [after(created('reader')), created('admin'), 'admin', []],
  [after(created('reader')), revoked, 'admin', [revoked]],
  [after(created('reader')), revoked, 'organiser', []],
])('as %j, has %j by the role %s decided again as %j', (key, event, role, decided) => {
  expect(decideAgain('key', key, event, role)).toEqual(decided);
});
