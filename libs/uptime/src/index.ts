export { forgetUptime, Heartbeat } from './heartbeat.js';
export { downtimeSql } from './outages.js';
export { SharedClock } from './shared-clock.js';
export { UPTIME_SCHEMA, UptimeModule } from './uptime.module.js';
