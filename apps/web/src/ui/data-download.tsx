import type { VNode } from 'preact';
import type { Registration } from '#client';
import { useAction } from '../state/use-action.js';
import { Card } from './page.js';
import { saveFile } from './save-file.js';
import { Failure } from './states.js';

interface Props {
  readonly player: Pick<Registration, 'id' | 'name'>;
  readonly title: string;
  readonly label: string;
  /** What the file holds. */
  readonly children: string;
  readonly read: () => Promise<Blob>;
}

/** The file is named by id, so that no name stays in the browser's list of downloads. */
export function DataDownload({ player, title, label, children, read }: Props): VNode {
  const { run, error } = useAction({ changes: 'nothing' });

  async function download(): Promise<string> {
    const file = `fourfold-${player.id}.json`;
    saveFile(file, await read());
    return `Downloaded the data of ${player.name}, as ${file}.`;
  }
  return (
    <Card title={title}>
      <p class="muted">{children}</p>
      <div class="row">
        <button onClick={() => run(`Gathering the data of ${player.name}…`, download)}>{label}</button>
      </div>
      <Failure error={error} />
    </Card>
  );
}
