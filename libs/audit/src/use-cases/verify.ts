import { Body, Controller, Post, Res } from '@nestjs/common';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { IsObject, IsOptional } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { Revocations } from '#access';
import { type Head, readHead } from '#contract';
import { Endpoint, schemaRef, sendLines } from '#http';
import { readCheckpoint, type TreeHead } from '#proofs';
import { Verifier } from '../verify/verifier.js';

function asHead(input: unknown): Head | false {
  const { position, hash } = input as Partial<Record<string, unknown>>;
  const isPair = ['number', 'string'].includes(typeof position) && typeof hash === 'string';
  return readHead(isPair ? `${String(position)}:${hash}` : typeof input === 'string' ? input : '') ?? false;
}

@ApiSchema({ name: 'VerifyRequest' })
class VerifyBody {
  @ApiProperty({
    description: 'A head that was noted earlier, which the log must still hold.',
    allOf: [schemaRef('Head')],
  })
  @Transform(({ value }) => asHead(value))
  @IsOptional()
  @IsObject({ message: '$property must be {"position": POSITION, "hash": "HASH"} or "POSITION:HASH"' })
  head?: Head;

  @ApiProperty({
    description: 'A checkpoint that was kept, whose tree the log must still begin with.',
    type: String,
  })
  @Transform(({ value }) => (typeof value === 'string' && readCheckpoint(value)) ?? false)
  @IsOptional()
  @IsObject({ message: '$property must be the text of GET /v1/checkpoint, whole and unchanged' })
  checkpoint?: TreeHead;
}

@Controller()
export class VerifyRoute {
  constructor(
    private readonly verifier: Verifier,
    private readonly revocations: Revocations,
  ) {}

  @Post('v1/admin/verify')
  @Endpoint({
    summary: 'Verify the hash chain, every event and every read model',
    access: 'auditor',
    reply: {
      description: 'Lines of progress and findings, then `{ok, checked}`. Without that, it failed.',
      isLines: true,
    },
    problems: ['too-large'],
  })
  verify(@Body() { head, checkpoint }: VerifyBody, @Res() reply: FastifyReply): Promise<void> {
    this.revocations.guard(reply);
    return sendLines(reply, asText(this.verifier.verify(head, checkpoint)));
  }
}

async function* asText(lines: AsyncIterable<object>): AsyncGenerator<string> {
  for await (const line of lines) yield `${JSON.stringify(line)}\n`;
}
