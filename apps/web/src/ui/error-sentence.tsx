import type { ComponentChildren } from 'preact';
import { ConnectionError, isProblem } from '#client';
import { NameHasOwner } from '../state/credentials.js';

/** The service's own sentences suit people, but for those about headers. */
export function sentenceFor(error: unknown): ComponentChildren {
  if (error instanceof ConnectionError) return 'The server cannot be reached.';
  if (isProblem(error, 'unavailable'))
    return 'The server is busy, or its database is away. Try again in a moment.';
  if (isProblem(error, 'unauthenticated') && !error.problem.mergedInto)
    return (
      <>
        This needs a valid token. <a href="#/account">Sign in</a> with your code.
      </>
    );
  if (isProblem(error, 'season-not-found')) return 'There is no such season. It may have been deleted.';
  if (error instanceof NameHasOwner)
    return (
      <>
        {error.message} If it is yours, <a href="#/account">sign in</a>.
      </>
    );
  const { message } = error as Error;
  return message.charAt(0).toUpperCase() + message.slice(1);
}
