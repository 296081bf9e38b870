export type { AccessSettings } from './access.guard.js';
export { AccessModule } from './access.module.js';
export { bearerToken, hashToken, newToken } from './token.js';
export { TokenOwners } from './token-owners.js';
