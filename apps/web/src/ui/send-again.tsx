import type { ComponentChildren, VNode } from 'preact';
import { Card } from './page.js';
import { Failure } from './states.js';

interface Props {
  readonly title: string;
  readonly error: unknown;
  readonly onSend: () => void;
  /** What may have happened, and why a repeat is safe. */
  readonly children: ComponentChildren;
}

/** In place of a form whose request has had no answer. */
export function SendAgain({ title, error, onSend, children }: Props): VNode {
  return (
    <Card title={title}>
      <p class="note" role="status">
        {children}
      </p>
      <Failure error={error} />
      <div class="row">
        <button class="primary" onClick={onSend}>
          Send it again
        </button>
      </div>
    </Card>
  );
}
