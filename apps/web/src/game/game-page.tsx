import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Game, isProblem } from '#client';
import { opponentOf } from '#rules';
import { NewCode } from '../account/code-notice.js';
import { markSeen } from '../play/game-alerts.js';
import { me } from '../state/accounts.js';
import { accountIn, guestIn } from '../state/guest.js';
import { linkTo, route, setQuery } from '../state/route.js';
import { GameNote } from '../tournaments/game-note.js';
import { endingOf, type Story, useStory } from '../tournaments/game-story.js';
import { CopyField } from '../ui/copy-field.js';
import { Page } from '../ui/page.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { counted, Day, termsText } from '../ui/words.js';
import { AnalysisCard, canAnalyse, useAnalysis } from './analysis.js';
import { Board } from './board.js';
import { CorrectionLinks } from './correction-links.js';
import { GameActions } from './game-actions.js';
import { GameSounds } from './game-sounds.js';
import { GuestSeat } from './guest-seat.js';
import { Headline } from './headline.js';
import { MoveReview } from './move-review.js';
import { MoveSlider } from './move-slider.js';
import { positionAt } from './position.js';
import { ProofCard } from './proof-card.js';
import { Seat } from './seat.js';
import { SoundSwitch } from './sound-switch.js';
import { useCommands } from './use-commands.js';
import { type Known, useGame } from './use-game.js';

const TITLES = {
  waiting: 'Waiting for a player',
  playing: 'Live game',
  finished: 'Game over',
  cancelled: 'Cancelled',
};

/** One page plays, watches and replays a game: what it offers depends on for whom this tab acts. */
export function GamePage({ id }: { id: string }): VNode {
  const read = useGame(id);
  const game = read.value?.game;
  const isMyTurn = game?.turn && accountIn(game, game.players[game.turn]);
  const story = useStory(game);
  const title = game ? (endingOf(game, story)?.title ?? TITLES[game.status]) : 'Game';

  return (
    <Page
      title={title}
      tabTitle={isMyTurn ? '● Your move' : title}
      lead={game && <Terms game={game} story={story} />}
      actions={
        <div class="row">
          {game?.tournamentId && (
            <a class="button" href={`#/tournaments/${game.tournamentId}`} aria-label="Back to the tournament">
              <span>
                Back<span class="wide"> to the tournament</span>
              </span>
            </a>
          )}
          <SoundSwitch />
        </div>
      }
    >
      {isProblem(read.error, 'game-not-found') ? (
        <Empty title="There is no such game">
          Check the link, or <a href="#/watch">watch another</a>.
        </Empty>
      ) : (
        <Loaded read={read}>{(known) => <Table known={known} story={story} />}</Loaded>
      )}
    </Page>
  );
}

function Terms({ game, story }: { game: Game; story?: Story }): VNode {
  return (
    <>
      {story && (
        <span class="wide">
          <bdi>{story.tournament.name}</bdi> ·{' '}
        </span>
      )}
      {story?.pairing && `Round ${story.pairing.round} · `}
      {termsText(game)}
      {game.openingDiscs > 0 && ` · ${counted(game.openingDiscs, 'disc')} given`}
      {game.recorded && (
        <>
          {' '}
          · Played on <Day at={game.createdAt} />
        </>
      )}
    </>
  );
}

/** Another button may have come under the pointer since the first. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest('button, a')) return;
  event.preventDefault();
  event.stopPropagation();
}

function Table({ known, story }: { known: Known; story?: Story }): VNode {
  const { game } = known;
  const commands = useCommands(game);
  const analysing = useAnalysis(game.id);
  const analysis = analysing.isWanted ? analysing.read.value : undefined;
  const seated = Object.values(game.players).flatMap((player) => accountIn(game, player) ?? []);
  const mover = accountIn(game, game.turn && game.players[game.turn]);

  const asked = Number.parseInt(route.value.query.move ?? '');
  const isPast = asked >= 0 && asked < game.moves.length;
  const move = isPast ? asked : game.moves.length;
  const show = (wanted: number): void =>
    setQuery({ move: wanted < game.moves.length ? String(wanted) : undefined });

  useEffect(() => {
    if (game.status === 'playing' && seated.length > 0) markSeen(game.id);
  }, [game.status, seated.length]);

  function drop(column: number): void {
    const player = mover ?? seated[0];
    if (isPast) show(Infinity);
    else if (player && game.turn) commands.drop(player, column);
  }

  return (
    <div class={`game ${game.status}`}>
      <GameSounds key={game.id} known={known} />
      <div class="seats">
        {story && <GameNote known={known} story={story} />}
        <Seat known={known} color={game.first} />
        <Seat known={known} color={opponentOf(game.first)} />
      </div>
      <div class="stage">
        {game.recorded && game.moves.length === 0 ? (
          <Empty title="Only the result was recorded">Its moves are not known.</Empty>
        ) : (
          <Board
            {...positionAt(game, move)}
            turn={mover && !isPast ? (game.turn ?? undefined) : undefined}
            better={analysis?.moves[move - 1]?.betterColumn}
            sent={commands.sent}
            onDrop={drop}
          />
        )}
      </div>
      <div class="stack side">
        <div class="card panel" onClickCapture={ignoreSecondClick}>
          <Headline known={known} story={story} />
          <Failure error={commands.error} />
          {isPast && game.status === 'playing' && (
            <button class="primary" onClick={() => show(Infinity)}>
              Back to the live board
            </button>
          )}
          <CorrectionLinks game={game} />
          <GameActions game={game} seated={seated} send={commands.send} action={commands.action} />
        </div>
        {game.moves.length > 0 && (
          <div class="stack replay">
            <MoveSlider move={move} moves={game.moves} openingDiscs={game.openingDiscs} onMove={show} />
            {analysis && <MoveReview game={game} analysis={analysis} move={move} onMove={show} />}
          </div>
        )}
        {me.value && !guestIn(game) && <NewCode account={me.value} />}
        <GuestSeat game={game} />
        {canAnalyse(game) && <AnalysisCard game={game} analysing={analysing} move={move} onMove={show} />}
        {game.status !== 'waiting' && (
          <div class="card">
            <CopyField
              label={isPast ? 'Link to this move' : 'Link to this game'}
              text={linkTo(`games/${game.id}${isPast ? `?move=${move}` : ''}`)}
            />
            {game.status === 'finished' && <ProofCard gameId={game.id} />}
          </div>
        )}
      </div>
    </div>
  );
}
