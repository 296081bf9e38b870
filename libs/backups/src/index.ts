export { type BackupSettings, listBackups, readSecrets } from './backup-folder.js';
export { Backups } from './backups.js';
export { BACKUPS_SCHEMA, BackupsModule } from './backups.module.js';
export { type ShutOutAgain, ShutOutRepeater } from './shut-out/repeater.js';
export { appendShutOuts, readLastEvent, readShutOuts, type ShutOut } from './shut-out/list-files.js';
