import { Controller, Get, Inject } from '@nestjs/common';
import type { Club } from '#contract';
import { Endpoint } from '#http';
import { ACCESS_SETTINGS, type AccessSettings } from '../access-settings.js';

@Controller()
export class GetClubRoute {
  constructor(@Inject(ACCESS_SETTINGS) private readonly settings: AccessSettings) {}

  @Get('v1/club')
  @Endpoint({
    summary: 'Read how one gets into this club',
    access: 'public',
    tag: 'Sign-in',
    reply: { description: 'What is open to anyone, and the provider.', schema: 'Club' },
    isCheap: true,
  })
  getClub(): Club {
    const { registration, reads, renaming, provider, publicUrl = null } = this.settings;
    return { registration, reads, renaming, issuer: provider?.issuer ?? null, publicUrl };
  }
}
