import type { VNode } from 'preact';
import type { Group } from '#client';
import { hrefOf } from '../../state/route.js';

export function RankingLink({ group: { id, name } }: { group: Group }): VNode {
  return (
    <a href={hrefOf('ranking', { group: id })} aria-label={`Ranking of ${name}`}>
      Ranking
    </a>
  );
}
