export { CannotImport } from '#audit';
export { replayProven } from '#games';
export { BadProof, checkProof, checkSameLog, readVerifier } from '#proofs';
export { SCHEMAS } from './app.module.js';
export { CannotStart } from './cannot-start.js';
export { importStore } from './import-store.js';
export { type Server, startServer } from './server.js';
export { readSettings, type Settings } from './settings.js';
export { welcome, whereTheDataIs } from './welcome.js';
