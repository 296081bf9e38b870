import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type FileForm, fileText, MAX_ROSTER_BYTES, requireSize, UnreadableFile } from '#sheets';
import { useAction } from '../../state/use-action.js';
import { Select } from '../../ui/fields.js';
import { Failure } from '../../ui/states.js';

const ENCODINGS = [
  ['utf-8', 'UTF-8'],
  ['windows-1250', 'Central European (windows-1250)'],
  ['iso-8859-2', 'Central European (ISO 8859-2)'],
  ['windows-1252', 'Western European (windows-1252)'],
  ['macintosh', 'Western European (Macintosh)'],
  ['windows-1257', 'Baltic (windows-1257)'],
  ['windows-1251', 'Cyrillic (windows-1251)'],
  ['windows-1253', 'Greek (windows-1253)'],
  ['windows-1254', 'Turkish (windows-1254)'],
  ['windows-1255', 'Hebrew (windows-1255)'],
  ['windows-1256', 'Arabic (windows-1256)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['gb18030', 'Chinese (GB 18030)'],
  ['euc-kr', 'Korean (EUC-KR)'],
  ['utf-16le', 'UTF-16'],
] as const;

/** Hands over a file's text. It offers other encodings only once the file has been refused as UTF-8. */
export function SheetFile({ onText }: { onText: (text: string) => void }): VNode {
  const [foreign, setForeign] = useState<{ file: File; encoding: string }>();
  const [book, setBook] = useState<{ file: File; sheets: readonly string[]; sheet: string }>();
  const { run, error } = useAction({ changes: 'nothing' });

  function read(file: File, { encoding, sheet }: FileForm = {}): void {
    run(`Reading ${file.name}…`, async () => {
      onText('');
      setForeign(encoding ? { file, encoding } : undefined);
      setBook(book && sheet ? { ...book, sheet } : undefined);
      requireSize(file.size, MAX_ROSTER_BYTES);
      try {
        onText(
          await fileText(new Uint8Array(await file.arrayBuffer()), MAX_ROSTER_BYTES, { encoding, sheet }),
        );
      } catch (failure) {
        if (!(failure instanceof UnreadableFile)) throw failure;
        if (failure.code === 'unclear-sheet') {
          setBook({ file, sheets: failure.choices, sheet: '' });
          return;
        }
        if (failure.code !== 'not-in-encoding') throw failure;
        setForeign({ file, encoding: encoding ?? 'utf-8' });
        throw new Error(`${failure.message} Or choose its encoding.`, { cause: failure });
      }
    });
  }

  return (
    <>
      <div class="row">
        <label class="field">
          <span>A CSV file, or a workbook (.xlsx)</span>
          <input
            type="file"
            // Or else a file that has been mended could not be chosen again.
            onClick={({ currentTarget }) => (currentTarget.value = '')}
            onChange={({ currentTarget: { files } }) => files?.[0] && read(files[0])}
          />
        </label>
        {book && (
          <Select<string>
            label="Which of its sheets?"
            options={[['', 'Not chosen'], ...book.sheets.map((sheet) => [sheet, sheet] as const)]}
            value={book.sheet}
            onValue={(sheet) => read(book.file, { sheet: sheet || undefined })}
          />
        )}
        {foreign && (
          <Select<string>
            label="Encoding"
            options={ENCODINGS}
            value={foreign.encoding}
            onValue={(encoding) => read(foreign.file, { encoding })}
          />
        )}
      </div>
      <Failure error={error} />
      {foreign && error === undefined && (
        <p class="note">
          Check the accented letters below. A wrong encoding gives wrong letters, and no error.
        </p>
      )}
    </>
  );
}
