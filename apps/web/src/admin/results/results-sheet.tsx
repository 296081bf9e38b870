import type { VNode } from 'preact';
import { useRead } from '../../state/use-read.js';
import { Card } from '../../ui/page.js';
import { Failure, Loading } from '../../ui/states.js';
import { pasted } from './pasted.js';

export function ResultsSheet(): VNode {
  return (
    <Card title="A sheet of results">
      {pasted.value ? (
        <LoadedForm />
      ) : (
        <div class="row">
          <button onClick={() => (pasted.value = { text: '' })}>Paste or open a sheet…</button>
        </div>
      )}
    </Card>
  );
}

/** The form is loaded when it is first shown, since it brings the CSV libraries. */
function LoadedForm(): VNode {
  const { value: form, error } = useRead(['results-form'], () => import('./results-form.js'), {
    isFinal: true,
  });
  if (form) return <form.ResultsForm />;
  return error === undefined ? <Loading /> : <Failure error={error} retry={() => location.reload()} />;
}
