export {
  ADMIN,
  actorOf,
  asPlayer,
  type Origin,
  type PlayerPrincipal,
  type Premise,
  type Principal,
  principalOf,
  requireUnsuspended,
  Suspended,
  UnknownPlayer,
  SYSTEM,
} from './principal.js';
