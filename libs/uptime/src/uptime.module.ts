import { Global, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { Heartbeat } from './heartbeat.js';
import { AddRefusals1798156810000 } from './migrations/1798156810000-add-refusals.js';
import { RenameHeartbeat1798156826200 } from './migrations/1798156826200-rename-heartbeat.js';
import { SharedClock } from './shared-clock.js';

/** Its tables were released in a migration of the games, and so are made there. */
export const UPTIME_SCHEMA: Schema = { migrations: [AddRefusals1798156810000, RenameHeartbeat1798156826200] };

@Global()
@Module({ providers: [Heartbeat, SharedClock], exports: [Heartbeat, SharedClock] })
export class UptimeModule {}
