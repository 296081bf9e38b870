import type { Registration } from '#client';
import { signInCsv } from '#sheets';
import { saveFile } from '../../ui/save-file.js';

const FILE = 'sign-in-links.csv';

export function downloadCsv(players: readonly Registration[]): string {
  const csv = signInCsv(players, new URL('.', location.href).href, { bom: true });
  saveFile(FILE, new Blob([csv], { type: 'text/csv' }));
  return `Downloaded ${FILE}.`;
}
