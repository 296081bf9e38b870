import { Controller, Get, Query } from '@nestjs/common';
import type { Backup, BackupPage } from '#contract';
import { Endpoint, IsCursor, NUMBER_CURSOR, PageQuery, toPage } from '#http';
import { Backups } from '../backups.js';

class BackupListQuery extends PageQuery {
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

@Controller()
export class ListBackupsRoute {
  constructor(private readonly backups: Backups) {}

  @Get('v1/admin/backups')
  @Endpoint({
    summary: 'List the backups',
    access: 'auditor',
    reply: { description: 'Each backup in the server’s folder, the newest first.', schema: 'BackupPage' },
  })
  async listBackups(@Query() { cursor = '0', limit }: BackupListQuery): Promise<BackupPage> {
    const { folder, failure = null } = this.backups;
    // The failure says why a folder cannot be read.
    const all: Backup[] = await this.backups
      .all()
      .catch((error: unknown) => (failure ? [] : Promise.reject(error as Error)));
    return {
      ...toPage(all.slice(Number(cursor)), limit, (last) => String(all.indexOf(last) + 1)),
      folder,
      failure,
    };
  }
}
