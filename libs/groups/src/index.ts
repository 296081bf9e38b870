export { GroupNotFound } from './domain/group.js';
export { accountsAt, isSettled, stands, type Timeline, until } from './domain/timeline.js';
export { GroupNames } from './group-names.js';
export { GROUP, readGroupId } from './group.repository.js';
export { GROUPS_SCHEMA, GroupsModule } from './groups.module.js';
export { IsGroup } from './http/group.dto.js';
export { Members } from './members.js';
export { Timelines } from './timelines.js';
export { ListMemberships } from './use-cases/list-memberships.js';
