export {
  ADMIN,
  actorOf,
  asPlayer,
  type Origin,
  type PlayerPrincipal,
  type Principal,
  principalOf,
  requireUnsuspended,
  Suspended,
  SYSTEM,
} from './principal.js';
