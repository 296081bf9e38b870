export { forgetUptime, Heartbeat } from './heartbeat.js';
export { downtimeSql } from './outages.js';
export { UptimeModule } from './uptime.module.js';
