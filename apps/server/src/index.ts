export { CannotStart } from './cannot-start.js';
export { type Server, startServer } from './server.js';
export { readSettings, type Settings } from './settings.js';
export { welcome } from './welcome.js';
