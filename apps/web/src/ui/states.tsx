import type { ComponentChildren, VNode } from 'preact';
import { isProblem } from '#client';
import { isRefusal, type Read } from '../state/use-read.js';
import { sentenceFor } from './error-sentence.js';
import { SignInButton } from './sign-in-button.js';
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
      {isProblem(error, 'unauthenticated') && <SignInButton />}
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
