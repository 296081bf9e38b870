import { expect, it } from '@jest/globals';
import { Test } from '@nestjs/testing';
import { atEnd } from '../../../test/support/cleanup.js';
import { createDatabase } from '../../../test/support/databases.js';
import { Database, DatabaseModule } from './index.js';

it('leaves the database open while the application stops, since work that waits for a connection would never end', async () => {
  const database = await Database.open(await createDatabase(), []);
  atEnd(() => database.close());
  const app = await Test.createTestingModule({ imports: [DatabaseModule.forRoot(database)] }).compile();

  await app.close();

  expect(await database.query('SELECT 1 AS one')).toEqual([{ one: 1 }]);
});
