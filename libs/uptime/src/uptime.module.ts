import { Global, Module } from '@nestjs/common';
import { Heartbeat } from './heartbeat.js';

/** Its tables were released in a migration of the games, and so are made there. */
@Global()
@Module({ providers: [Heartbeat], exports: [Heartbeat] })
export class UptimeModule {}
