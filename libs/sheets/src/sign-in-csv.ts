import { stringify } from 'csv-stringify/sync';
import type { Registration } from '#contract';

export function signInLink(serverUrl: string, token: string): string {
  return `${serverUrl.replace(/\/+$/, '')}/#/account?token=${token}`;
}

/** `name,id,token,link`. Excel needs `bom` to read a file as UTF-8. */
export function signInCsv(
  players: readonly Registration[],
  serverUrl: string,
  { header = true, bom = false } = {},
): string {
  const rows = players.map(({ name, id, token }) => [
    // Opened with the other separator, a name falls apart into cells, each of which could be a formula.
    name.replace(/(?<=[,;]"*)(?=[=+\-@])/g, "'"),
    id,
    token,
    signInLink(serverUrl, token),
  ]);
  return stringify(header ? [['name', 'id', 'token', 'link'], ...rows] : rows, {
    bom,
    escape_formulas: true,
  });
}
