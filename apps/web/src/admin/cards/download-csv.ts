import { signInCsv } from '#sheets';
import { saveFile } from '../../ui/save-file.js';
import type { IssuedCard } from './issued.js';

const FILE = 'sign-in-links.csv';

export function downloadCsv(players: readonly IssuedCard[], appUrl: string): string {
  const csv = signInCsv(players, appUrl, { bom: true });
  saveFile(FILE, new Blob([csv], { type: 'text/csv' }));
  return `Downloaded ${FILE}.`;
}
