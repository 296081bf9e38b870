import type { Game, Pairing, Tournament } from '#client';
import { nameText } from '#contract';
import { ownDiscsOf } from '../game/own-discs.js';
import { accountIn } from '../state/guest.js';
import { useRead } from '../state/use-read.js';
import { outcomeOf, type Result, seatOf } from './outcome.js';
import { readPairings } from './reads.js';

/** A game's page has no stream to spare, so it asks: less often in a larger field, where more are asking. */
const POLL_MS = { least: 1000, anEntry: 20 };

/** A game's place in its tournament, for one of its players. */
export interface Story {
  readonly tournament: Tournament;
  /** For a spectator, the story is that of the player who begins. */
  readonly playerId: string;
  readonly isOwn: boolean;
  /** All of that player's. */
  readonly pairings: readonly Pairing[];
  /** The game's, unless it was undone. */
  readonly pairing?: Pairing;
  readonly isWithdrawn: boolean;
  readonly rank?: number;
}

/** Nothing for a game of no tournament, or until it has been read. */
export function useStory(game: Game | undefined): Story | undefined {
  const id = game?.tournamentId ?? '';
  const own = game && Object.values(game.players).find((player) => accountIn(game, player));
  const playerId = (own ?? game?.players[game.first])?.id ?? '';

  const { value, isChanging } = useRead<Story>(
    ['tournament', id, 'story', game?.id, game?.status, playerId, Boolean(own)],
    async (client) => {
      const tournament = await client.tournament(id);
      const [pairings, standings] = await Promise.all([
        readPairings(client, id, { player: playerId }),
        own && game.finishedAt ? client.standings(id, { player: playerId }) : undefined,
      ]);
      const [standing] = standings?.items ?? [];
      const pairing = pairings.find(({ games }) => games.includes(String(game?.id)));
      const isWithdrawn = standing?.withdrawn ?? false;
      return {
        tournament,
        playerId,
        isOwn: Boolean(own),
        pairings,
        pairing,
        isWithdrawn,
        rank: standing?.rank,
      };
    },
    { enabled: id !== '', everyMs: (story) => (game?.finishedAt && story ? pollMs(game, story) : Infinity) },
  );
  // What was read while the game went on does not say why it was cancelled.
  return isChanging && game?.status === 'cancelled' ? undefined : value;
}

function pollMs(game: Game, { tournament, isOwn, pairings, pairing }: Story): number {
  const isLatest = !pairing || pairings.flatMap(({ games }) => games).at(-1) === game.id;
  const isAwaited = tournament.status === 'running' && isLatest && (isOwn || pairing?.finished === false);
  return isAwaited ? Math.max(POLL_MS.least, tournament.entries * POLL_MS.anEntry) : Infinity;
}

export interface Ending {
  readonly title: string;
  /** In place of the game's own message, which knows nothing of its pairing. */
  readonly message?: string;
}

/** What came of a tournament's game that is over, if there is more to say than its status. */
export function endingOf(game: Game, story: Story | undefined): Ending | undefined {
  if (!story) return game.tournamentId && game.finishedAt ? { title: 'Game over' } : undefined;
  if (game.status === 'cancelled') return cancellationOf(game, story);
  if (!game.result || !story.isOwn || game.voided) return undefined;

  const { winner, reason } = game.result;
  if (!winner) return { title: 'You drew' };
  const how = reason === 'timeout' && ownDiscsOf(game) < 2 ? ' by forfeit' : '';
  return { title: `You ${game.players[winner]?.id === story.playerId ? 'won' : 'lost'}${how}` };
}

function cancellationOf(game: Game, story: Story): Ending | undefined {
  const { tournament, pairing } = story;
  // A total that was set stands for all of the pairing's games.
  const result =
    pairing?.results[pairing.games.indexOf(game.id)] ?? (pairing?.finished && pairing.results.at(-1));
  if (pairing && result) return decisionOf(pairing, result, story);

  const message = 'This game counts for nobody.';
  if (tournament.status === 'cancelled') return { title: 'The tournament was called off', message };
  if (pairing) return undefined;
  if (tournament.format === 'knockout')
    return { title: 'This pairing was undone', message: `An earlier result was corrected. ${message}` };
  return tournament.endedEarly === 'organiser'
    ? { title: 'The tournament was finished early', message: `This round was dropped. ${message}` }
    : { title: 'The round was taken back', message };
}

function decisionOf(pairing: Pairing, result: Result, { playerId, isOwn }: Story): Ending {
  const seat = seatOf(pairing, playerId);
  const outcome = outcomeOf(seat, result);
  const [first, second] = [nameText(pairing.first), nameText(pairing.second ?? pairing.first)];
  const [winner, loser] = outcomeOf(0, result).startsWith('won') ? [first, second] : [second, first];
  const title = isOwn ? `You ${outcome.replaceAll('-', ' ')}` : undefined;

  switch (outcome) {
    case 'both-absent':
      return { title: 'Both stayed away', message: 'Both players forfeit, and neither gets a point.' };
    case 'won-by-forfeit':
    case 'lost-by-forfeit':
      return { title: title ?? 'Won by forfeit', message: `${loser} forfeits, and ${winner} wins.` };
    case 'won':
    case 'lost':
      return {
        title: title ?? 'Result set',
        message: `The game was stopped, and the organiser gave the win to ${winner}.`,
      };
    case 'drew':
      return { title: title ?? 'Result set', message: 'The game was stopped, and the organiser set a draw.' };
  }
}
