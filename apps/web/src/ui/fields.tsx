import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface Labelled<Value> {
  readonly label: string;
  readonly value: Value;
  readonly onValue: (value: Value) => void;
}

type Options<Value> = readonly (readonly [value: Value, label: string])[];

type TextProps = Labelled<string> &
  Pick<InputHTMLAttributes, 'required' | 'placeholder' | 'min' | 'max' | 'step' | 'autoComplete'> & {
    readonly type?: 'text' | 'number' | 'date' | 'datetime-local' | 'password';
    readonly takesFocus?: boolean;
  };

export function TextField({ label, onValue, type = 'text', takesFocus, ...rest }: TextProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  // At once: a moment later, the focus could leave a field into which a code is being typed.
  useLayoutEffect(() => (takesFocus ? input.current?.focus() : undefined), []);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        ref={input}
        // Preact types each kind of input apart, and takes no union of them.
        {...({ type } as { type?: 'text' })}
        autoComplete="off"
        spellcheck={false}
        dir="auto"
        {...rest}
        onInput={(event) => onValue(event.currentTarget.value)}
      />
    </label>
  );
}

export function Select<Value extends string>({
  label,
  value,
  onValue,
  options,
}: Labelled<Value> & { options: Options<Value> }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onValue(event.currentTarget.value as Value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Checkbox({ label, value, onValue }: Labelled<boolean>): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onValue(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** Radio buttons that look like one control. */
export function Choice<Value extends string>({
  label,
  value,
  onValue,
  options,
}: Labelled<Value> & { options: Options<Value> }): VNode {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, text]) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => onValue(option)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** `onSubmit` is told the `value` of the button that was used. */
export function Form({
  onSubmit,
  layout = 'row',
  children,
}: {
  onSubmit: (button: string) => void;
  layout?: 'row' | 'stack';
  children: ComponentChildren;
}): VNode {
  return (
    <form
      class={layout}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(event.submitter?.getAttribute('value') ?? '');
      }}
    >
      {children}
    </form>
  );
}
