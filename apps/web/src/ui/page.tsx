import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';

interface Props {
  readonly title: string;
  /** For the browser's tab, if that should say something else. */
  readonly tabTitle?: string;
  readonly lead?: ComponentChildren;
  readonly actions?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Page({ title, tabTitle = title, lead, actions, children }: Props): VNode {
  useEffect(() => void (document.title = `${tabTitle} · Fourfold`), [tabTitle]);
  return (
    <>
      <div class="page-head">
        <div>
          <h1 tabIndex={-1}>{title}</h1>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {actions}
      </div>
      {children}
    </>
  );
}

export function Card({ title, actions, children }: Pick<Props, 'title' | 'actions' | 'children'>): VNode {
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
