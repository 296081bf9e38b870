import { HttpException } from '@nestjs/common';
import { ERROR_STATUS, type ErrorCode, MAX_BATCH_BYTES, type Problem } from '#contract';
import { InvalidRequest } from '../input/invalid-request.js';
import { MAX_BODY_BYTES } from '../input/json-body.js';

type Facts = Pick<
  Problem,
  'errors' | 'mergedInto' | 'gameId' | 'gameIds' | 'pairings' | 'currentVersion' | 'restart'
>;

export function problem(
  code: ErrorCode,
  detail: string,
  { errors, mergedInto, gameId, gameIds, pairings, currentVersion, restart }: Facts = {},
): Problem {
  const words = code.replaceAll('-', ' ');
  const title = words.charAt(0).toUpperCase() + words.slice(1);
  return {
    type: `urn:fourfold:problem:${code}`,
    title,
    status: ERROR_STATUS[code],
    code,
    detail,
    errors,
    mergedInto,
    gameId,
    gameIds,
    pairings,
    currentVersion,
    restart,
  };
}

/** The problem for an expected failure: any error with one of the contract's codes, or a refusal by Fastify. */
export function problemFor(error: unknown): Problem | undefined {
  if (error instanceof HttpException) return fromStatus(error.getStatus());

  const { code = '', message = '' } = (error ?? {}) as { code?: string; message?: string };
  return Object.hasOwn(ERROR_STATUS, code) ? problem(code as ErrorCode, message, error as Facts) : undefined;
}

function fromStatus(status: number): Problem | undefined {
  if (status === 404)
    return problem(
      'not-found',
      'No route has this method and path. Commands need POST, and /docs lists every route.',
    );
  if (status === 413)
    return problem(
      'too-large',
      `A request body may be at most ${MAX_BODY_BYTES / 1024} KiB, or ${MAX_BATCH_BYTES / 1024} for a batch.`,
    );
  return status < 500 ? problemFor(InvalidRequest.of('request', 'must be well-formed HTTP')) : undefined;
}
