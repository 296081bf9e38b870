import { type DynamicModule, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { BACKUP_SETTINGS, type BackupSettings } from './backup-folder.js';
import { Backups } from './backups.js';
import { CreatePendingShutOuts1798156835000 } from './migrations/1798156835000-create-pending-shut-outs.js';
import { Schedule } from './schedule.js';
import { ShutOutRecorder } from './shut-out/recorder.js';
import { ShutOutRepeater } from './shut-out/repeater.js';

export const BACKUPS_SCHEMA: Schema = { migrations: [CreatePendingShutOuts1798156835000] };

@Module({ providers: [Backups, Schedule, ShutOutRecorder, ShutOutRepeater], exports: [Backups] })
export class BackupsModule {
  static async forRoot(settings: BackupSettings): Promise<DynamicModule> {
    const { controllers } = await useCasesBeside(import.meta.url);
    return {
      module: BackupsModule,
      controllers,
      providers: [{ provide: BACKUP_SETTINGS, useValue: settings }],
    };
  }
}
