import { type DynamicModule, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { ACCESS_SETTINGS, type AccessSettings } from './access-settings.js';
import { AccessGuard } from './access.guard.js';
import { Principals } from './principals.js';
import { Credentials } from './credentials.js';
import { KeyRepository } from './key.repository.js';
import { CreateCredentials1798156818000 } from './migrations/1798156818000-create-credentials.js';
import { IndexCards1798156836000 } from './migrations/1798156836000-index-cards.js';
import { Revocations } from './revocations.js';
import { Provider } from './sign-in/provider.js';
import { Tickets } from './sign-in/tickets.js';

export const ACCESS_SCHEMA: Schema = {
  migrations: [CreateCredentials1798156818000, IndexCards1798156836000],
};

const shared = [Credentials, KeyRepository, Principals, Provider, Revocations, Tickets];

@Module({
  providers: [...shared, { provide: APP_GUARD, useClass: AccessGuard }],
  exports: shared,
})
export class AccessModule {
  static async forRoot(settings: AccessSettings): Promise<DynamicModule> {
    const { controllers, providers } = await useCasesBeside(import.meta.url);
    return {
      module: AccessModule,
      global: true,
      controllers,
      providers: [...providers, { provide: ACCESS_SETTINGS, useValue: settings }],
      exports: [ACCESS_SETTINGS],
    };
  }
}
