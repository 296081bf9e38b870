import type { Group } from '#client';
import { allItems } from '#contract';
import { type Read, useRead } from './use-read.js';

export function useGroups(): Read<Group[]> {
  return useRead(['groups'], async (client) => {
    const groups = await allItems((cursor) => client.groups({ limit: 500, cursor }));
    return groups.toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  });
}
