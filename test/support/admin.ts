import { expect } from '@jest/globals';
import { eventually } from './eventually.js';

/** Rebuilds a projection, and waits until readers see the new rows. */
export async function rebuilt(admin, name) {
  await admin.rebuild(name);
  await eventually(async () =>
    expect((await admin.projections()).items).toContainEqual(
      expect.objectContaining({ name, state: 'live' }),
    ),
  );
}
