import { eventOf, grant } from './account.js';
import type { Decision } from './decisions.js';
import { requireCurrentToken, requireOwnDevice, requireUnerased, requireUnmerged } from './preconditions.js';

/** It takes the place of the card that they have. */
export const issueCard: Decision = (account, by) => {
  requireCurrentToken(account, by);
  requireOwnDevice(account, by, 'make a code');
  requireUnerased(account);
  requireUnmerged(account);
  return [grant('CardIssued', account, by)];
};

/** After a restore, for a card that had been replaced since the backup. */
export const endCard: Decision = (account) => (account.card ? [eventOf('CardEnded', account)] : []);

/** After a restore, for a link that had been used since the backup. */
export const endLink: Decision = (account) => (account.card?.hasLink ? [eventOf('LinkEnded', account)] : []);
