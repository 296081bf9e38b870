import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useClub } from '../state/club.js';
import { CopyField } from './copy-field.js';

interface Embedded {
  /** Of a route that has `format=html`. */
  readonly path: string;
  readonly query?: object;
  /** For those who cannot see the frame. */
  readonly title: 'Ranking' | 'Standings';
  readonly hasEnded: boolean;
}

export function EmbedSnippet(embedded: Embedded): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="off-paper" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Show on another site</summary>
      {isOpen && <Snippet {...embedded} />}
    </details>
  );
}

function Snippet({ path, query = {}, title, hasEnded }: Embedded): VNode {
  const club = useClub();
  if (club?.reads === 'players')
    return (
      <p class="muted">This club shows its tables only to its members, so no other site can show them.</p>
    );

  const url = new URL(`${path}?format=html`, club?.publicUrl ?? location.href);
  for (const [name, value] of Object.entries(query))
    if (value !== undefined) url.searchParams.set(name, String(value));
  const source = url.href.replaceAll('&', '&amp;');
  return (
    <div class="stack">
      <CopyField
        label="HTML for your page"
        text={`<iframe src="${source}" title="${title}" width="100%" height="480" style="border: 0"></iframe>`}
      />
      <p class="muted">
        {hasEnded ? 'It shows this table.' : 'It shows this table, and keeps it up to date.'}{' '}
        <a href={url.href} target="_blank" rel="noreferrer">
          See how it looks
        </a>
      </p>
    </div>
  );
}
