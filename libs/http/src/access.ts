import { applyDecorators, SetMetadata } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';

export type AccessLevel = 'public' | 'player' | 'admin';

export const ACCESS = 'fourfold:access';

/** Says who may call a route. The guard refuses a route that does not say. */
export function Access(level: AccessLevel): MethodDecorator {
  const documented = level === 'public' ? [] : [ApiBearerAuth(level)];
  return applyDecorators(SetMetadata(ACCESS, level), ...documented);
}
