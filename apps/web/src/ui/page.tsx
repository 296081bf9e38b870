import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';

interface Props {
  readonly title: string;
  /** Shown in place of the title, if that needs more than text. */
  readonly heading?: ComponentChildren;
  /** For the browser's tab, if that should say something else. */
  readonly tabTitle?: string;
  readonly lead?: ComponentChildren;
  readonly actions?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Page({ title, heading = title, tabTitle = title, lead, actions, children }: Props): VNode {
  useEffect(() => void (document.title = `${tabTitle} · Fourfold`), [tabTitle]);
  return (
    <>
      <div class="page-head">
        <div>
          <h1 tabIndex={-1}>{heading}</h1>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {actions}
      </div>
      {children}
    </>
  );
}

export function Card({
  title,
  actions,
  children,
}: Pick<Props, 'actions' | 'children'> & { title: ComponentChildren }): VNode {
  return (
    <section class="card">
      <div class="card-head">
        <h2>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}
