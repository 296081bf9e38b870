import { type DynamicModule, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { ACCESS_SETTINGS, AccessGuard, type AccessSettings } from './access.guard.js';

@Module({ providers: [{ provide: APP_GUARD, useClass: AccessGuard }] })
export class AccessModule {
  static forRoot(settings: AccessSettings): DynamicModule {
    return { module: AccessModule, providers: [{ provide: ACCESS_SETTINGS, useValue: settings }] };
  }
}
