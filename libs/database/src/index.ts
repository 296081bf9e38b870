export { Database, type Schema } from './database.js';
export { DatabaseModule } from './database.module.js';
export { DamagedData, isDamage } from './damage.js';
export { lockDirectory } from './embedded/directory-lock.js';
export { syncPath } from './embedded/durable-pglite.js';
export { CannotOpenDatabase, isUnavailable } from './errors.js';
export { warnOfRetry } from './retry-warning.js';
export { placeOf } from './server-place.js';
