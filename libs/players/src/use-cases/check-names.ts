import { Body, Controller, Post } from '@nestjs/common';
import type { NameChecks } from '#contract';
import { Endpoint } from '#http';
import { referencesIn, RosterBody } from '../http/reference.dto.js';
import { PlayerDirectory } from '../player-directory.js';
import { References } from '../references.js';

@Controller()
export class CheckNamesRoute {
  constructor(
    private readonly directory: PlayerDirectory,
    private readonly references: References,
  ) {}

  @Post('v1/admin/players/check')
  @Endpoint({
    summary: 'Look up many names at once',
    access: 'organiser',
    isBatch: true,
    reply: {
      description: 'Who has each, and which would clash with each other. Nothing is stored.',
      schema: 'NameChecks',
    },
    problems: ['too-large'],
  })
  async checkNames(@Body() body: RosterBody): Promise<NameChecks> {
    const references = referencesIn(body);
    const holders = await this.references.holdersOf(references);
    const near = await this.references.nearHoldersOf(references);
    const checks = await this.directory.findAll(body.names);
    return {
      items: checks.map((check, index) => ({
        ...check,
        holder: holders[index],
        nearHolders: near[index]?.length ? near[index] : undefined,
      })),
    };
  }
}
