import { describe, expect, it } from '@jest/globals';
import { erase, reinstate, rename, replaceToken, suspend } from './account.js';
import { PlayerNotFound, Suspended } from './refusals.js';

const NOTHING = null;

describe.each([
  // prettier-ignore
  ['by its owner', true, [
    // decision    active            suspended        erased
    [rename,       'PlayerRenamed',  Suspended,       PlayerNotFound],
    [replaceToken, 'TokenReplaced',  'TokenReplaced', PlayerNotFound],
    [erase,        'PlayerErased',   Suspended,       NOTHING],
  ]],
  // prettier-ignore
  ['by an admin', false, [
    [rename,       'PlayerRenamed',   'PlayerRenamed',    PlayerNotFound],
    [replaceToken, 'TokenReplaced',   'TokenReplaced',    PlayerNotFound],
    [suspend,      'PlayerSuspended', NOTHING,            PlayerNotFound],
    [reinstate,    NOTHING,           'PlayerReinstated', PlayerNotFound],
    [erase,        'PlayerErased',    'PlayerErased',     NOTHING],
  ]],
])('an account that is changed %s', (_, byOwner, table) => {
  it.each(table)('decides %p by its status', (decide, ...outcomes) => {
    const outcomeIn = (status) => {
      try {
        return decide({ status, byOwner });
      } catch (refusal) {
        return refusal.constructor;
      }
    };

    expect(['active', 'suspended', 'erased'].map(outcomeIn)).toEqual(outcomes);
  });
});
