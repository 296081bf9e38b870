import type { ComponentChildren, VNode } from 'preact';
import { ConnectionError, isProblem } from '#client';
import type { Load } from '../state/use-load.js';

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

/** What has been read, or why not. A read that fails later leaves the last one in view. */
export function Loaded<Value>({
  load,
  children,
}: {
  load: Load<Value>;
  children: (value: Value) => ComponentChildren;
}): VNode {
  const { value, error, reload } = load;
  const isRefusal = isProblem(error) && error.status < 500;
  return (
    <>
      <Failure error={error} retry={isRefusal ? undefined : reload} />
      {value === undefined ? error === undefined && <Loading /> : !isRefusal && children(value)}
    </>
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
  if (isProblem(error, 'name-taken'))
    return (
      <>
        {error.message} If it is yours, <a href="#/account">sign in</a>.
      </>
    );
  const { message } = error as Error;
  return message.charAt(0).toUpperCase() + message.slice(1);
}
