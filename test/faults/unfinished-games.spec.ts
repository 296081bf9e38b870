import { beforeAll, describe, expect, it } from '@jest/globals';
import { range } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, refusal, startService } from '../support/service.js';

const FULL = '409 too-many-games';

describe('a player with 2,000 unfinished games', () => {
  let service, ola, jan, offered, unoffered, againstComputer, created, joined, answers;

  beforeAll(async () => {
    service = await startService();
    [ola, jan] = [await service.register(), await service.register()];
    offered = await service.play(ola, jan, FIRST_WINS);
    unoffered = await service.play(ola, jan, FIRST_WINS);
    againstComputer = await ola.createGame({ computer: 'easy' });
    await ola.resign(againstComputer.id);
    await jan.rematch(offered.id);
    await Promise.all(range(1, 20).map(() => jan.createGame({ opponent: ola.id })));

    created = await ola.createGame({ idempotencyKey: 'created' });
    joined = await ola.joinGame((await jan.createGame()).id, { idempotencyKey: 'joined' });
    const quickly = ola.withOptions({ fetch });
    const kinds = [
      () => quickly.createGame(),
      () => quickly.createGame({ opponent: jan.id }),
      () => quickly.createGame({ computer: 'easy' }),
      async () => quickly.joinGame((await jan.withOptions({ fetch }).createGame()).id),
    ];
    answers = [];
    for (let round = 0; round < 41; round++)
      answers.push(...(await Promise.all(range(1, 50).map((index) => refusal(kinds[index % 4]())))));
  }, 180_000);

  it('has them of every kind, and the invitations of others are not among them', () => {
    expect(answers.filter((answer) => answer === 'accepted')).toHaveLength(1998);
    expect(new Set(answers)).toEqual(new Set(['accepted', FULL]));
  });

  it('gets no more, however they ask, and is told what to do', async () => {
    const [open, invitation] = [await jan.createGame(), await jan.createGame({ opponent: ola.id })];
    await jan.quickMatch({ columns: 8 });

    const asked = [
      ola.createGame(),
      ola.createGame({ computer: 'easy' }),
      ola.joinGame(open.id),
      ola.joinGame(invitation.id),
      ola.quickMatch(),
      ola.quickMatch({ columns: 8 }),
      ola.rematch(offered.id),
      ola.rematch(unoffered.id),
      ola.rematch(againstComputer.id),
    ];

    expect(await Promise.all(asked.map(refusal))).toEqual(asked.map(() => FULL));
    await expect(ola.createGame()).rejects.toThrow(
      'You have 2,000 unfinished games. Finish, resign or cancel one before you begin another.',
    );
  });

  it('costs the player whom they could not meet no other seek', async () => {
    const seek = await jan.quickMatch({ columns: 9, waitSeconds: 300 });
    await jan.quickMatch({ columns: 10, waitSeconds: 300 });

    expect(await refusal(ola.quickMatch({ columns: 10 }))).toBe(FULL);
    expect((await jan.game(seek.id)).status).toBe('waiting');
  });

  it('gets the results of retries', async () => {
    expect((await ola.createGame({ idempotencyKey: 'created' })).id).toBe(created.id);
    expect(await ola.joinGame(joined.id, { idempotencyKey: 'joined' })).toEqual(joined);
  });

  it('keeps nobody from joining their games, or from playing the computer', async () => {
    expect(await refusal(jan.joinGame(created.id))).toBe('accepted');
    expect(await refusal(jan.createGame({ computer: 'easy' }))).toBe('accepted');
  });

  it('is paired in a tournament, and has room for one more as soon as a game ends', async () => {
    const { id } = await service.admin.createTournament({ name: 'Cup', format: 'knockout' });
    for (const player of [ola, jan]) await player.enter(id);
    await service.admin.startTournament(id);
    await eventually(async () => expect((await ola.games({ tournament: id })).items).toHaveLength(1));

    await ola.resign(joined.id);
    const seek = await ola.quickMatch({ columns: 11 });
    expect(await refusal(ola.createGame())).toBe(FULL);
    expect((await ola.quickMatch({ columns: 11 })).id).toBe(seek.id);

    await ola.cancelGame(seek.id);
    expect([await refusal(ola.rematch(offered.id)), await refusal(ola.createGame())]).toEqual([
      'accepted',
      FULL,
    ]);
  });

  it('has no room on a node that has just started', async () => {
    const { anyone } = await service.restart();
    const open = await anyone.withToken(jan.token).createGame();

    expect(await refusal(anyone.withToken(ola.token).joinGame(open.id))).toBe(FULL);
  });
});
