import { Body, Controller, Post } from '@nestjs/common';
import type { NameChecks } from '#contract';
import { Endpoint } from '#http';
import { NamesBody } from '../http/name.dto.js';
import { PlayerDirectory } from '../player-directory.js';

@Controller()
export class CheckNamesRoute {
  constructor(private readonly directory: PlayerDirectory) {}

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
  async checkNames(@Body() { names }: NamesBody): Promise<NameChecks> {
    return { items: await this.directory.findAll(names) };
  }
}
