import { describe, expect, it } from '@jest/globals';
import { open, outcomeOf, playOut, playRound, running } from '../../../../test/support/tournament.js';
import { after } from './evolve.js';
import { finish } from './rounds.js';
import { changeSettings, warningOf } from './settings.js';

const KNOCKOUT = { format: 'knockout' };
const changes = (settings) => (cup) => changeSettings(cup, settings);

describe('settings', () => {
  const CLOCK = { initialSeconds: 60, incrementSeconds: 0 };
  const changed = (data) => [{ type: 'SettingsChanged', data }];

  it.each([
    [open(2), { clock: CLOCK, rated: true }, changed({ clock: CLOCK })],
    [open(2, { clock: CLOCK }), { clock: null }, changed({ clock: null })],
    [
      open(2, { clock: CLOCK }),
      { clock: { incrementSeconds: 0, initialSeconds: 60 }, rounds: undefined },
      [],
    ],
    [open(2, { rounds: 3 }), KNOCKOUT, changed({ ...KNOCKOUT, rounds: null })],
    [open(2), { ...KNOCKOUT, rounds: 3 }, 'invalid-request'],
    [
      open(2, { clock: CLOCK }),
      { clock: { ...CLOCK, incrementSeconds: 2 } },
      changed({ clock: { ...CLOCK, incrementSeconds: 2 } }),
    ],
    [open(2, { clock: CLOCK }), { clock: CLOCK, rated: false }, changed({ rated: false })],
    [open(2, { clock: { incrementSeconds: 0, initialSeconds: 60 } }), { clock: CLOCK }, []],
    [open(2, { rounds: 3 }), { format: 'swiss' }, []],
    [open(2, { rounds: 3 }), { rated: false }, changed({ rated: false })],
    [open(64), { format: 'round-robin' }, changed({ format: 'round-robin' })],
    [open(65), { format: 'round-robin' }, 'tournament-full'],
    [
      running(8),
      { advance: 'manual', breakSeconds: 9, rounds: 1 },
      changed({ advance: 'manual', breakSeconds: 9, rounds: 1 }),
    ],
    [running(8), { clock: CLOCK }, 'tournament-started'],
    [running(8, KNOCKOUT), { ...KNOCKOUT, rounds: 3 }, []],
    [running(8, KNOCKOUT), { rounds: 2 }, 'invalid-request'],
    [playRound(running(8)), { rounds: 1 }, 'invalid-request'],
    [running(8, { rounds: 2 }), { rounds: null }, 'invalid-request'],
    [playOut(running(2)), { rounds: 2 }, 'tournament-over'],
  ])('are changed (%#)', (cup, settings, outcome) => {
    expect(outcomeOf(changes(settings), cup)).toEqual(outcome);
  });

  it('warn that an odd round robin which ends early has unequal games', () => {
    const begun = (players, format = 'round-robin') => playRound(running(players, { format }));
    const cutShort = (cup) => after(cup, finish(cup));

    expect([begun(5), cutShort(begun(5))].map(warningOf)).toEqual([
      'If it is finished early, those who have had their bye will have met one opponent fewer than the others, and a bye gives no points.',
      'Those who had a bye have met one opponent fewer than the others.',
    ]);
    expect(
      [
        begun(4),
        cutShort(begun(4)),
        playOut(begun(5)),
        cutShort(begun(5, 'swiss')),
        open(5, { format: 'round-robin' }),
      ].map(warningOf),
    ).toEqual(Array(5).fill(null));
  });

  it('warn from two players on, until it is over', () => {
    expect(warningOf(open(2, { rounds: 3 }))).toContain('With 2 players');
    expect(warningOf(playOut(running(2, { rounds: 3 })))).toBeNull();
  });

  it('warn of more rounds than opponents', () => {
    expect(
      [
        open(6, { rounds: 6 }),
        open(6, { rounds: 5 }),
        open(5, { rounds: 5 }),
        open(1, { rounds: 5 }),
        open(6),
      ].map(warningOf),
    ).toEqual([
      'There are more rounds than opponents. With 6 players it ends after round 5, and not 6.',
      ...Array(4).fill(null),
    ]);
  });
});
