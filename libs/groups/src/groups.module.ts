import { type DynamicModule, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { GroupNames } from './group-names.js';
import { GroupRepository } from './group.repository.js';
import { Members } from './members.js';
import { ReportGroups1798156864000 } from './migrations/1798156864000-report-groups.js';
import { Timelines } from './timelines.js';

export const GROUPS_SCHEMA: Schema = { migrations: [ReportGroups1798156864000] };

const providers = [GroupNames, Members, Timelines];

@Module({ providers: [...providers, GroupRepository], exports: providers })
export class GroupsModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: GroupsModule, global: true, ...(await useCasesBeside(import.meta.url)) };
  }
}
