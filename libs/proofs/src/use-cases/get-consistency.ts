import { Controller, Get, Query } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsInt, Min } from 'class-validator';
import type { Consistency } from '#contract';
import { Endpoint, FormatQuery, InvalidRequest } from '#http';
import { LogTree } from '../log-tree.js';

class SizesQuery extends FormatQuery {
  @ApiProperty({ description: 'The size of the earlier checkpoint.' }) @IsInt() @Min(0) from!: number;
  @ApiProperty({ description: 'The size of the later.' }) @IsInt() @Min(0) to!: number;
}

@Controller()
export class GetConsistencyRoute {
  constructor(private readonly tree: LogTree) {}

  @Get('v1/checkpoint/consistency')
  @Endpoint({
    summary: 'Prove that one checkpoint extends another',
    access: 'reader',
    tag: 'Proofs',
    reply: { description: 'A consistency proof of RFC 9162.', schema: 'Consistency' },
  })
  async getConsistency(@Query() { from, to }: SizesQuery): Promise<Consistency> {
    if (from > to) throw InvalidRequest.of('from', 'must not be greater than to');
    return this.tree.read(async ({ size }, head) => {
      if (to > size) throw InvalidRequest.of('to', `is beyond the size of the log, ${size}`);
      const hashes = from === 0 ? [] : await this.tree.at(to, head).consistencyFrom(from);
      return { hashes: hashes.map((hash) => hash.toString('base64')) };
    });
  }
}
