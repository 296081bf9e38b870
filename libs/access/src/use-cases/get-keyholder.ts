import { Controller, Get } from '@nestjs/common';
import type { Keyholder } from '#contract';
import { CurrentCaller, Endpoint } from '#http';
import type { Caller } from '#principal';
import type { AdminWithRole } from '../principals.js';
import { KeyRepository } from '../key.repository.js';

@Controller()
export class GetKeyholderRoute {
  constructor(private readonly keys: KeyRepository) {}

  @Get('v1/admin/me')
  @Endpoint({
    summary: 'Read the caller’s key',
    access: 'keyholder',
    reply: { description: 'Its name and its role.', schema: 'Keyholder' },
    isCheap: true,
  })
  async getKeyholder(@CurrentCaller() { by: { keyId, role } }: Caller<AdminWithRole>): Promise<Keyholder> {
    const [name = null] = keyId ? await this.keys.namesOf([keyId]) : [];
    return { id: keyId ?? null, name, role };
  }
}
