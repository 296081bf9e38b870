/** The `actor` of an event is a player's id, or one of these. */
export const ADMIN = 'admin';
export const SYSTEM = 'system';
