export { GroupsModule } from './groups.module.js';
export { ListMemberships } from './use-cases/list-memberships.js';
