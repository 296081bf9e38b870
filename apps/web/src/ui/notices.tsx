import type { ComponentChildren, VNode } from 'preact';
import { outcome, warning } from '../state/notices.js';
import { lostStreams } from '../state/streams.js';
import { isSuspended } from '../state/suspension.js';
import { useDoing } from '../state/use-action.js';

/** What is under way, or what came of it. It floats, so it is seen wherever the page is scrolled to. */
export function Progress(): VNode {
  const doing = useDoing();
  return (
    <div class="toasts" role="status">
      {lostStreams.value.length > 0 && <p>The connection is lost. Reconnecting…</p>}
      {doing && (
        <p key={doing} class="doing">
          {doing}
        </p>
      )}
      {outcome.value && <p>{outcome.value}</p>}
    </div>
  );
}

export function Warning(): VNode | null {
  return warning.value ? <Banner onDismiss={() => (warning.value = '')}>{warning.value}</Banner> : null;
}

export function Suspension(): VNode | null {
  return isSuspended.value ? (
    <Banner>
      An admin has suspended you and ended your games. You can watch, but not play, until an admin reinstates
      you.
    </Banner>
  ) : null;
}

export function Banner({
  children,
  onDismiss,
}: {
  children: ComponentChildren;
  onDismiss?: () => void;
}): VNode {
  return (
    <div class="banner">
      <p>{children}</p>
      {onDismiss && (
        <button class="quiet" onClick={onDismiss}>
          Dismiss
        </button>
      )}
    </div>
  );
}
