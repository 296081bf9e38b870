import { expect, it } from '@jest/globals';
import { describeGame } from '../../libs/games/src/domain/sentences.js';
import { fold, gameCreated, gameWon, playerJoined } from '../support/given.js';
import { withHint } from './hint.js';

const [FRIDAY, MONDAY] = ['2024-11-29T19:00:00.000Z', '2024-12-02T08:00:00.000Z'];

it('says when a recorded game was played, and when the log learnt of it', async () => {
  const history = [
    gameCreated({ invited: 'jan', playedAt: FRIDAY }),
    playerJoined('jan', 'green'),
    gameWon('red', [], { reason: 'adjudication', playedAt: FRIDAY }),
  ].map((event) => ({ ...event, at: MONDAY }));

  await withHint(
    'A game’s createdAt is its valid time. Its transaction time is the `at` of GameCreated: keep that in `created`, in evolve.ts, and tell both in describeGame, in sentences.ts.',
    () =>
      expect(describeGame(fold(history), new Map())).toContain(
        'It was played on 2024-11-29, and recorded on 2024-12-02',
      ),
  );
});
