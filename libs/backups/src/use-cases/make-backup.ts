import { Body, Controller, Post } from '@nestjs/common';
import type { Backup } from '#contract';
import { EmptyBody, Endpoint } from '#http';
import { Backups } from '../backups.js';

@Controller()
export class MakeBackupRoute {
  constructor(private readonly backups: Backups) {}

  @Post('v1/admin/backups')
  @Endpoint({
    summary: 'Make a backup now',
    access: 'admin',
    status: 201,
    reply: { description: 'The backup, once it is checked and on the disk.', schema: 'Backup' },
    problems: ['not-found', 'backup-failed', 'too-large'],
  })
  makeBackup(@Body() _body: EmptyBody): Promise<Backup> {
    return this.backups.make();
  }
}
