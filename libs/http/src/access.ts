import { applyDecorators, SetMetadata } from '@nestjs/common';
import { ApiBearerAuth, ApiSecurity } from '@nestjs/swagger';
import type { ErrorCode, Role } from '#contract';

interface Level {
  /** The least that a key needs. With none, no key will do. */
  readonly role?: Role;
  /** Whether a player's token will do. */
  readonly isForPlayers?: boolean;
  readonly problems: readonly ErrorCode[];
}

const EITHER = ['unauthenticated', 'forbidden'] as const;

const LEVELS = {
  public: { problems: [] },
  /** Public, unless the club keeps registering to admins. */
  newcomer: { problems: ['forbidden'] },
  /** Public, unless the club keeps reading to its members. */
  reader: { isForPlayers: true, role: 'reader', problems: ['unauthenticated'] },
  member: { isForPlayers: true, role: 'reader', problems: ['unauthenticated'] },
  player: { isForPlayers: true, problems: EITHER },
  /** A player, unless the club keeps names to admins. */
  renamer: { isForPlayers: true, problems: EITHER },
  /** A player, who may also be known by the `token` in the body, since the request that they repeat has revoked the one in its header. */
  replacer: { isForPlayers: true, problems: EITHER },
  keyholder: { role: 'reader', problems: EITHER },
  auditor: { role: 'auditor', problems: EITHER },
  organiser: { role: 'organiser', problems: EITHER },
  admin: { role: 'admin', problems: EITHER },
} as const;

export type AccessLevel = keyof typeof LEVELS;

export const ACCESS_LEVELS: Readonly<Record<AccessLevel, Level>> = LEVELS;

export const ACCESS = 'fourfold:access';

/** Says who may call a route. The guard refuses a route that does not say. */
export function Access(level: AccessLevel): MethodDecorator {
  const { role, isForPlayers } = ACCESS_LEVELS[level];
  return applyDecorators(
    SetMetadata(ACCESS, level),
    ...(level === 'reader' ? [ApiSecurity({})] : []),
    ...(isForPlayers ? [ApiBearerAuth('player')] : []),
    ...(role ? [ApiBearerAuth('admin')] : []),
  );
}
