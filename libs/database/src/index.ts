export { Database, type Schema } from './database.js';
export { DatabaseModule } from './database.module.js';
export { isDamage } from './damage.js';
export { CannotOpenDatabase, isUnavailable } from './errors.js';
