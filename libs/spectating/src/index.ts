export { SpectatingModule } from './spectating.module.js';
