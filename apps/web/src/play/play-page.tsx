import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '#client';
import { COMPUTER_LEVELS } from '#contract';
import { isClassic } from '#rules';
import { CodeForm } from '../account/code-form.js';
import { CodeOffer, NewCode } from '../account/code-notice.js';
import { Board } from '../game/board.js';
import { noteGame } from '../game/use-game.js';
import { clientOf, isKnownShared, me } from '../state/accounts.js';
import { chosenGame, chosenTerms, setup } from '../state/chosen-setup.js';
import { useClub } from '../state/club.js';
import { register } from '../state/credentials.js';
import { seatGuest } from '../state/guest.js';
import { go } from '../state/route.js';
import { useAction } from '../state/use-action.js';
import { useFieldText } from '../state/typed-secrets.js';
import { SharedCheckbox } from '../ui/device-question.js';
import { Choice, Form, TextField } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { SignInButton } from '../ui/sign-in-button.js';
import { Failure } from '../ui/states.js';
import { MyGames } from './my-games.js';
import { quickMatch } from './seeks.js';
import { Setup } from './setup.js';
import { useGuestForm } from './use-guest-form.js';

const SAMPLE = {
  grid: ['.......', '.......', '....R..', '...RG..', '..RGG..', '.RGRGR.'],
  last: { column: 5, row: 4 },
  line: [1, 2, 3, 4].map((row) => ({ column: row + 1, row })),
};

export function PlayPage(): VNode {
  const isClosed = useClub()?.registration === 'admin';
  return (
    <Page title="Play Connect Four" lead="Take turns to drop a disc. The first to make a line wins.">
      <div class="split">
        {isClosed && !me.value ? (
          <HowToGetIn />
        ) : (
          <Card title="New game">
            {!me.value && <SignInButton />}
            <NewGame />
          </Card>
        )}
        {me.value ? (
          <div class="stack">
            <NewCode account={me.value} />
            <Card title="Your games">
              <MyGames key={me.value.id} account={me.value} />
            </Card>
            <CodeOffer account={me.value} />
          </div>
        ) : (
          <div class="sample" inert>
            <Board {...SAMPLE} />
          </div>
        )}
      </div>
    </Page>
  );
}

function HowToGetIn(): VNode {
  return (
    <Card title="Sign in to play">
      <p>
        In this club an organiser registers the players. Type the code on the card that they gave you, or open
        its link. If you have none, ask them for one.
      </p>
      <SignInButton />
      <CodeForm />
    </Card>
  );
}

function NewGame(): VNode {
  const [name, setName] = useFieldText('name');
  const [shared, setShared] = useState(isKnownShared.value);
  const [isForTwo, setForTwo] = useState(false);
  const guestForm = useGuestForm();
  const action = useAction();

  async function start(way: string): Promise<Game> {
    const account = me.value ?? (await register(name, shared));
    const client = clientOf(account);
    const settings = chosenGame();
    const computer = COMPUTER_LEVELS.find((level) => level === way);
    if (way === 'quick') return quickMatch(account, chosenTerms());
    if (computer)
      return client.createGame({ ...settings, computer, computerFirst: setup.value.begins === 'computer' });
    if (way === 'invite' || way === 'open')
      return client.createGame({ ...settings, unlisted: way === 'invite' });

    const guest = await guestForm.admit();
    const { id } = await client.createGame({ ...settings, opponent: guest.id });
    seatGuest(guest, [id]);
    return clientOf(guest).joinGame(id);
  }

  function open(game: Game): void {
    noteGame(game);
    go(`games/${game.id}`);
  }

  return (
    <Form layout="stack" onSubmit={(way) => action.run('Starting a game…', () => start(way).then(open))}>
      {!me.value && (
        <TextField label="Your name" value={name} onValue={setName} autoComplete="nickname" required />
      )}
      {!me.value && <SharedCheckbox value={shared} onValue={setShared} />}
      {isForTwo && guestForm.fields}
      <Setup />
      <Failure error={action.error} />
      {!isForTwo ? (
        <div key="ways" class="ways">
          <button class="primary" value="quick">
            Quick match<small>Whoever wants the same game, in either colour</small>
          </button>
          <button value="invite">
            Invite a friend<small>You get a link to send</small>
          </button>
          <button value="open">
            Open game<small>Listed under Watch, for anybody</small>
          </button>
          <button type="button" class="whole" onClick={() => setForTwo(true)}>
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
          <button type="button" onClick={() => setForTwo(false)}>
            Back
          </button>
        </div>
      )}
    </Form>
  );
}
