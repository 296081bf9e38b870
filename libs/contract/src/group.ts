import type { Id, Integer, Time } from './scalars.js';

export const MAX_MEMBERS = 5000;

/** A class, a team or a year. */
export interface Group {
  id: Id;
  name: string;
  /** How many it has today. */
  members: Integer;
}

/** A player's time in a group. */
export interface Membership {
  /** The group's. */
  id: Id;
  /** `null` once the group is deleted. */
  name: string | null;
  joinedAt: Time;
  /** `null` while they are a member. */
  leftAt: Time | null;
}
