import { Body, Controller, Post } from '@nestjs/common';
import { ApiSchema } from '@nestjs/swagger';
import { isString } from 'class-validator';
import { type Erasures, MAX_NAMES, readId } from '#contract';
import { asWord, Endpoint, IsList, RouteOptions } from '#http';
import { PlayerDirectory } from '../player-directory.js';

@ApiSchema({ name: 'ErasureCheckRequest' })
class ErasureCheckBody {
  @IsList({
    description: 'Their ids. A name will not do.',
    items: { type: 'string', format: 'uuid' },
    most: MAX_NAMES,
    noun: 'ids',
    fits: (id) => isString(id) && readId(id) !== undefined,
    normalise: asWord,
  })
  players!: string[];
}

/**
 * For a program that keeps names or tokens, and must forget them. It is public in a closed club too, since an erased
 * player's device has no token left to ask with. Its answer is the same for a member as for an unknown id.
 */
@Controller()
export class CheckErasuresRoute {
  constructor(private readonly directory: PlayerDirectory) {}

  @Post('v1/erasures/check')
  @RouteOptions({ queue: 'reads' })
  @Endpoint({
    summary: 'Ask which of some players are erased',
    description: 'It needs no token, even in a closed club.',
    access: 'public',
    tag: 'Players',
    isBatch: true,
    reply: { description: 'Those who are. Nothing is stored.', schema: 'Erasures' },
    problems: ['too-large'],
  })
  async checkErasures(@Body() { players }: ErasureCheckBody): Promise<Erasures> {
    return { erased: await this.directory.erasedAmong(players) };
  }
}
