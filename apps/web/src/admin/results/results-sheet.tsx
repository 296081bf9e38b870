import type { VNode } from 'preact';
import { lazy } from '../../ui/lazy.js';
import { Card } from '../../ui/page.js';
import { pasted } from './pasted.js';

/** It brings the CSV libraries. */
const ResultsForm = lazy(async () => (await import('./results-form.js')).ResultsForm);

export function ResultsSheet(): VNode {
  return (
    <Card title="A sheet of results">
      {pasted.value ? (
        <ResultsForm />
      ) : (
        <div class="row">
          <button onClick={() => (pasted.value = { text: '' })}>Paste or open a sheet…</button>
        </div>
      )}
    </Card>
  );
}
