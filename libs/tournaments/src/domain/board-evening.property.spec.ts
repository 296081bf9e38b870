import { it } from '@jest/globals';
import fc from 'fast-check';
import { ADMIN, SYSTEM } from '#principal';
import { eveningsOf, FORMATS, PLAYERS, runEvening, same } from '../../../../test/support/evening-model.js';
import { givenBy, LoggedTournament } from '../../../../test/support/logged-tournament.js';
import { sized } from '../../../../test/support/sized.js';
import { players } from '../../../../test/support/tournament.js';
import { workOn } from './agenda.js';
import { enter, withdraw } from './entries.js';
import { forfeitPairing } from './forfeits.js';
import { recordChanges } from './recorded-games.js';
import { isFinished, resultsOf, winnerOf } from './results.js';
import { canAdvance, finish, takeBackRound } from './rounds.js';
import { setResult } from './set-result.js';
import { changeSettings } from './settings.js';
import { standingsOf } from './standings.js';

function shownBy(cup) {
  const pairings = cup.pairings.flat().map((pairing) => {
    const finished = isFinished(cup.terms, pairing);
    const results = resultsOf(pairing).map(({ score, forfeit }) => ({ score, forfeit }));
    return { ...pairing, results, finished, winner: finished ? winnerOf(cup, pairing) : null };
  });
  const table = standingsOf(cup).map(({ rank, playerId, score, wins, draws, losses, withdrawn }) => ({
    ...{ rank, player: playerId },
    ...{ score, wins, draws, losses, withdrawn },
  }));
  return { status: cup.status, isHeld: cup.isHeld, pairings, table };
}

function deskFor({ field, terms }) {
  const log = new LoggedTournament(field, { ...terms, venue: 'board', countResults: true });
  const act = (decide) => log.act(ADMIN, decide);
  const recorded = new Map();

  return {
    players: players(PLAYERS),
    withdraw: (player) => act((cup) => withdraw(cup, ADMIN, player)),
    enter: (player) => act((cup) => enter(cup, ADMIN, [player])),
    takeBack: () => act(takeBackRound),
    nextRound: () => log.pair(ADMIN),
    finish: () => act(finish),
    change: (settings) => act((cup) => changeSettings(cup, settings)),

    setResult(id, body) {
      const before = log.cup;
      const refusal = act((cup) => setResult(cup, id, givenBy(body), (place) => `${cup.version}.${place}`));
      const { records, voided } = recordChanges(before, log.cup, id);
      for (const gameId of [...voided, ...records.map(({ corrects }) => corrects)]) recorded.delete(gameId);
      for (const record of records) recorded.set(record.gameId, record);
      return refusal;
    },

    check(compare) {
      for (;;) {
        for (const { pairing } of workOn(log.cup, new Set()).leaving)
          log.act(SYSTEM, (cup) => forfeitPairing(cup, pairing));
        if (!canAdvance(log.cup, SYSTEM)) return compare(shownBy(log.cup));
        log.pair();
      }
    },

    rankedOf(player) {
      const own = [...recorded.values()].filter(({ first, second }) => [first, second].includes(player));
      const wins = own.filter((game) => game[game.winner] === player).length;
      const draws = own.filter(({ winner }) => winner === 'draw').length;
      return { wins, draws, losses: own.length - wins - draws };
    },
  };
}

it.each(FORMATS)(
  'any evening of a %s at real boards goes as it does on paper',
  (format) =>
    fc.assert(
      fc.asyncProperty(eveningsOf(format, 40), async (evening) => {
        const desk = deskFor(evening);
        const paper = await runEvening(evening, desk);
        for (const player of paper.players)
          same(`The recorded games of ${player}`, desk.rankedOf(player), paper.rankedOf(player));
      }),
      { numRuns: sized(400, 5000) },
    ),
  sized(60_000, 600_000),
);
