import type { AdminClient, Key } from '#client';
import { allItems } from '#contract';
import { type Read, useRead } from '../../state/use-read.js';
import { admin, mayActAs } from '../admin.js';

function readKeys(client: AdminClient): Promise<Key[]> {
  return allItems((cursor) => client.keys({ limit: 500, cursor }));
}

/** It has no value for a role that may not list them. */
export function useKeys(): Read<Key[]> {
  return useRead(['admin', 'keys'], (client) => readKeys(admin(client)), { enabled: mayActAs('admin') });
}
