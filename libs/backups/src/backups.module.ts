import { type DynamicModule, Module } from '@nestjs/common';
import { useCasesBeside } from '#http';
import { BACKUP_SETTINGS, type BackupSettings } from './backup-folder.js';
import { Backups } from './backups.js';
import { Schedule } from './schedule.js';
import { ShutOutRecorder } from './shut-out/recorder.js';
import { ShutOutRepeater } from './shut-out/repeater.js';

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
