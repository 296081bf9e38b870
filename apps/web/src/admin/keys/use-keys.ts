import type { AdminClient, Key } from '#client';
import { type Read, useRead } from '../../state/use-read.js';
import { admin, mayActAs } from '../admin.js';

async function readKeys(client: AdminClient): Promise<Key[]> {
  const pages = [await client.keys({ limit: 500 })];
  for (let cursor; (cursor = pages.at(-1)?.next);) pages.push(await client.keys({ limit: 500, cursor }));
  return pages.flatMap(({ items }) => items);
}

/** It has no value for a role that may not list them. */
export function useKeys(): Read<Key[]> {
  return useRead(['admin', 'keys'], (client) => readKeys(admin(client)), { enabled: mayActAs('admin') });
}
