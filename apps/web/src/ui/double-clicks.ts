/** If a double click's first half opens or closes a dialog, its second would press whatever is then under the pointer. */
export function keepDoubleClicksInPlace(): void {
  let firstIn: Element | null = null;

  function guard(event: MouseEvent): void {
    const dialog = event.target instanceof Element ? event.target.closest('dialog') : null;
    if (event.detail === 1) firstIn = dialog;
    if (event.detail <= 1 || dialog === firstIn) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ['mousedown', 'click'] as const) addEventListener(type, guard, { capture: true });
}
