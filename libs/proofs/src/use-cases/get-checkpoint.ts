import { Controller, Get } from '@nestjs/common';
import { Endpoint } from '#http';
import { Prover } from '../prover.js';

@Controller()
export class GetCheckpointRoute {
  constructor(private readonly prover: Prover) {}

  @Get('v1/checkpoint')
  @Endpoint({
    summary: 'Get a signed checkpoint of the log',
    access: 'reader',
    tag: 'Proofs',
    reply: {
      description: 'The size and the root of the log’s Merkle tree, as a C2SP signed note.',
      isText: true,
    },
    problems: ['no-signing-key'],
  })
  getCheckpoint(): Promise<string> {
    return this.prover.checkpoint();
  }

  @Get('v1/checkpoint/key')
  @Endpoint({
    summary: 'Get the key that checks checkpoints',
    access: 'reader',
    tag: 'Proofs',
    reply: { description: 'The verifier key, in signed-note form, with no line end.', isText: true },
    problems: ['no-signing-key'],
    isCheap: true,
  })
  getCheckpointKey(): string {
    return this.prover.verifierKey;
  }
}
