export type { AccessSettings, ProviderSettings } from './access-settings.js';
export { ACCESS_SCHEMA, AccessModule } from './access.module.js';
export { Credentials, tokenCredential } from './credentials.js';
export { KeyRepository } from './key.repository.js';
export { Revocations } from './revocations.js';
export { Provider } from './sign-in/provider.js';
export { Tickets } from './sign-in/tickets.js';
export { bearerToken, hashToken, newToken, tokenInUse } from './token.js';
export { TokenOwners } from './token-owners.js';
