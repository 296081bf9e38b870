import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';

export function CopyField({ label, text }: { label: string; text: string }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState({ text: '', word: '' });

  async function copy(): Promise<void> {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, word: 'Copied.' });
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      setOutcome({ text, word: 'It is selected: now copy it.' });
    }
  }

  return (
    <div class="copy">
      <label class="field">
        <span>{label}</span>
        <input
          ref={input}
          type="text"
          readOnly
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <button type="button" aria-label={`Copy: ${label}`} onClick={() => void copy()}>
        Copy
      </button>
      <small class="muted" role="status">
        {outcome.text === text && outcome.word}
      </small>
    </div>
  );
}
