import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Game, Registration } from '#client';
import { COMPUTER_LEVELS } from '#contract';
import { isClassic } from '#rules';
import { Board } from '../game/board.js';
import { GameList } from '../game/game-list.js';
import { clientOf, me, playerNamed, signIn } from '../state/accounts.js';
import { chosenGame, chosenTerms, setup } from '../state/chosen-setup.js';
import { go } from '../state/route.js';
import { useAction } from '../state/use-action.js';
import { useStream } from '../state/use-stream.js';
import { Choice, Form, TextField } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Failure, Loading } from '../ui/states.js';
import { Setup } from './setup.js';

const SAMPLE = {
  grid: ['.......', '.......', '....R..', '...RG..', '..RGG..', '.RGRGR.'],
  last: { column: 5, row: 4 },
  line: [1, 2, 3, 4].map((row) => ({ column: row + 1, row })),
};

export function PlayPage(): VNode {
  return (
    <Page title="Play Connect Four" lead="Take turns to drop a disc. The first to make a line wins.">
      <div class="split">
        <Card title="New game">
          <NewGame />
        </Card>
        {me.value ? (
          <Card title="Your games">
            <MyGames key={me.value.token} account={me.value} />
          </Card>
        ) : (
          <div class="sample" inert>
            <Board {...SAMPLE} />
          </div>
        )}
      </div>
    </Page>
  );
}

function NewGame(): VNode {
  const [name, setName] = useState('');
  const [secondName, setSecondName] = useState<string>();
  const action = useAction();

  async function start(way: string): Promise<Game> {
    const client = clientOf(me.value ?? signIn(await playerNamed(name)));
    const settings = chosenGame();
    const computer = COMPUTER_LEVELS.find((level) => level === way);
    if (way === 'quick') return client.quickMatch(chosenTerms());
    if (computer)
      return client.createGame({ ...settings, computer, computerFirst: setup.value.begins === 'computer' });
    if (way === 'invite') return client.createGame(settings);

    const second = await playerNamed(secondName ?? '');
    return clientOf(second).joinGame((await client.createGame({ ...settings, opponent: second.id })).id);
  }

  return (
    <Form layout="stack" onSubmit={(way) => action.run(async () => go(`games/${(await start(way)).id}`))}>
      {!me.value && (
        <TextField label="Your name" value={name} onValue={setName} autoComplete="nickname" required />
      )}
      {secondName !== undefined && (
        <TextField
          label="The other player’s name"
          value={secondName}
          onValue={setSecondName}
          takesFocus
          required
        />
      )}
      <Setup />
      <Failure error={action.error} />
      {secondName === undefined ? (
        <div key="ways" class="ways">
          <button class="primary" value="quick">
            Quick match<small>Whoever wants the same game, in either colour</small>
          </button>
          <button value="invite">
            Invite a friend<small>You get a link to send</small>
          </button>
          <button type="button" onClick={() => setSecondName('')}>
            Two at this screen<small>Take turns on this device</small>
          </button>
          <fieldset class="field whole">
            <legend>Or play the computer, unrated</legend>
            <Choice
              label="Who begins"
              options={[
                ['you', 'You'],
                ['computer', 'The computer'],
              ]}
              value={setup.value.begins}
              onValue={(begins) => (setup.value = { ...setup.value, begins })}
            />
            <div class="row even levels">
              {COMPUTER_LEVELS.filter((level) => level !== 'perfect' || isClassic(chosenTerms())).map(
                (level) => (
                  <button key={level} value={level}>
                    {level}
                  </button>
                ),
              )}
            </div>
          </fieldset>
        </div>
      ) : (
        <div key="here" class="row even">
          <button class="primary" value="here">
            Start
          </button>
          <button type="button" onClick={() => setSecondName(undefined)}>
            Back
          </button>
        </div>
      )}
    </Form>
  );
}

function MyGames({ account }: { account: Registration }): VNode {
  const [games, setGames] = useState<readonly Game[]>();
  const error = useStream(
    {
      watch: (client, options) => {
        // It opens with all of them again, and does not say which have ended meanwhile.
        setGames(undefined);
        return client.withToken(account.token).watchMyGames(options);
      },
      onConnect: () => setGames((known) => known ?? []),
      onUpdate: ({ game }) =>
        setGames((known = []) =>
          [game, ...known.filter(({ id }) => id !== game.id)]
            .filter(({ finishedAt }) => !finishedAt)
            .sort((a, b) => b.createdAt.localeCompare(a.createdAt)),
        ),
    },
    [],
  );

  if (error) return <Failure error={error} />;
  if (!games) return <Loading />;
  if (games.length > 0) return <GameList games={games} />;
  return (
    <Empty title="No game under way">
      Invitations appear here as they come. Your finished games are on{' '}
      <a href={`#/players/${account.id}`}>your page</a>.
    </Empty>
  );
}
