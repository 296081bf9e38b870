import { type DynamicModule, Module } from '@nestjs/common';
import { useCasesBeside } from '#http';
import { GroupNames } from './group-names.js';
import { GroupRepository } from './group.repository.js';
import { Members } from './members.js';
import { Timelines } from './timelines.js';

const providers = [GroupNames, Members, Timelines];

@Module({ providers: [...providers, GroupRepository], exports: providers })
export class GroupsModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: GroupsModule, global: true, ...(await useCasesBeside(import.meta.url)) };
  }
}
