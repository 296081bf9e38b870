import { it } from '@jest/globals';

/** Windows has neither file modes nor signals: there, `kill` just ends a process. */
export const IS_POSIX = process.platform !== 'win32';

export const itOnPosix = IS_POSIX ? it : it.skip;
