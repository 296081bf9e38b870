export const BOARD = 'Only games on this board.';
export const FROM = 'Only games that finished at or after this time.';
export const TO = 'Only games that finished before this time.';
