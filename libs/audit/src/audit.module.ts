import { Module } from '@nestjs/common';
import { EventStoreModule } from '#event-store';
import { AdminController } from './admin.controller.js';

@Module({ imports: [EventStoreModule], controllers: [AdminController] })
export class AuditModule {}
