/** The computer's id as a player, at any level. It has no account. */
export const COMPUTER_ID = '00000000-0000-7000-8000-000000000000';
export const COMPUTER_NAME = 'Computer';
