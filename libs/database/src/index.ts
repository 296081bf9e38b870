export { Database, type Schema } from './database.js';
export { DatabaseModule } from './database.module.js';
export { CannotOpenDatabase, isUnavailable } from './errors.js';
