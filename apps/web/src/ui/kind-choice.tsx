import type { VNode } from 'preact';
import { chosenKind } from '../state/chosen-kind.js';
import { setQuery } from '../state/route.js';
import { Choice } from './fields.js';

const KINDS = [
  ['people', 'People'],
  ['bots', 'Bots'],
] as const;

export function KindChoice(): VNode {
  return (
    <Choice
      label="Players"
      options={KINDS}
      value={chosenKind() ?? 'people'}
      onValue={(kind) => setQuery({ players: kind === 'bots' ? kind : undefined, around: undefined })}
    />
  );
}
