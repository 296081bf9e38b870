export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What a spreadsheet expects in the browser's language. */
export function csvDialect(): 'comma' | 'semicolon' {
  return (0.5).toLocaleString().includes(',') ? 'semicolon' : 'comma';
}
