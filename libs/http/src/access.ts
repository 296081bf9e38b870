import { applyDecorators, SetMetadata } from '@nestjs/common';
import { ApiBearerAuth, ApiSecurity } from '@nestjs/swagger';

/**
 * `reader` and `newcomer` are public, unless a closed club has kept reading or registering to itself.
 * A `member` is a player or the admin. A `replacer` is a player, who may also be known by the `token` in the body, since
 * the request that they repeat has revoked the one in its header.
 */
export type AccessLevel = 'public' | 'reader' | 'newcomer' | 'player' | 'replacer' | 'member' | 'admin';

export const ACCESS = 'fourfold:access';

const DOCUMENTED: Record<AccessLevel, MethodDecorator[]> = {
  public: [],
  newcomer: [],
  reader: [ApiSecurity({}), ApiBearerAuth('player'), ApiBearerAuth('admin')],
  player: [ApiBearerAuth('player')],
  replacer: [ApiBearerAuth('player')],
  member: [ApiBearerAuth('player'), ApiBearerAuth('admin')],
  admin: [ApiBearerAuth('admin')],
};

/** Says who may call a route. The guard refuses a route that does not say. */
export function Access(level: AccessLevel): MethodDecorator {
  return applyDecorators(SetMetadata(ACCESS, level), ...DOCUMENTED[level]);
}
