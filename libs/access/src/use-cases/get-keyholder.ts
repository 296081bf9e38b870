import { Controller, Get } from '@nestjs/common';
import type { Keyholder } from '#contract';
import { Caller, Endpoint } from '#http';
import type { Origin } from '#principal';
import type { AdminWithRole } from '../callers.js';
import { KeyRepository } from '../key.repository.js';

@Controller()
export class GetKeyholderRoute {
  constructor(private readonly keys: KeyRepository) {}

  @Get('v1/admin/me')
  @Endpoint({
    summary: 'Read the caller’s key',
    access: 'keyholder',
    reply: { description: 'Its name and its role.', schema: 'Keyholder' },
  })
  async getKeyholder(@Caller() { by: { keyId, role } }: Origin<AdminWithRole>): Promise<Keyholder> {
    const [name = null] = keyId ? await this.keys.namesOf([keyId]) : [];
    return { id: keyId ?? null, name, role };
  }
}
