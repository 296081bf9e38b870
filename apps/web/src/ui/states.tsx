import type { ComponentChildren, VNode } from 'preact';
import { ConnectionError, isProblem } from '#client';
import { NameHasOwner } from '../state/tokens.js';
import { isRefusal, type Read } from '../state/use-read.js';
import { counted } from './words.js';

export function Loading(): VNode {
  return (
    <div class="skeleton" role="status">
      <span class="sr-only">Loading…</span>
      <i />
      <i />
      <i />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <span class="empty-mark" aria-hidden="true" />
      <strong>{title}</strong>
      {children && <p class="muted">{children}</p>}
    </div>
  );
}

/** Nothing, if there is no error. */
export function Failure({ error, retry }: { error: unknown; retry?: () => void }): VNode | null {
  if (error === undefined) return null;
  return (
    <div class="failure" role="alert">
      <p>{sentenceFor(error)}</p>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** What has been read, or why not. If the same read fails later, the last answer stays in view. */
export function Loaded<Value>({
  read: { value, error, eventsBehind, isChanging, reload },
  children,
}: {
  read: Read<Value>;
  children: (value: Value) => ComponentChildren;
}): VNode {
  return (
    <>
      <Failure error={error} retry={isRefusal(error) ? undefined : reload} />
      {value === undefined && error === undefined && <Loading />}
      {value !== undefined && !isRefusal(error) && (
        <div class="loaded" aria-busy={isChanging}>
          <Stale eventsBehind={eventsBehind} />
          {children(value)}
        </div>
      )}
    </>
  );
}

function Stale({ eventsBehind }: { eventsBehind?: number }): VNode | null {
  if (!eventsBehind) return null;
  return (
    <p class="stale" role="status">
      This is out of date: it lacks the last {counted(eventsBehind, 'event')}. If it stays so, tell an admin.
    </p>
  );
}

/** The service's own sentences suit people, but for those about headers. */
function sentenceFor(error: unknown): ComponentChildren {
  if (error instanceof ConnectionError) return 'The server cannot be reached.';
  if (isProblem(error, 'unavailable'))
    return 'The server is busy, or its database is away. Try again in a moment.';
  if (isProblem(error, 'unauthenticated'))
    return (
      <>
        This needs a valid token. <a href="#/account">Sign in</a> with yours.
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
