import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ChangedGame } from '#contract';
import { CurrentCaller, Endpoint } from '#http';
import type { Caller } from '#principal';
import type { GameDrawn, GameWon } from '../domain/events.js';
import { type GameChange, GameRepository } from '../game.repository.js';
import { GameRoute } from '../http/game-route.js';
import { gameText } from '../http/game-text.js';
import { RECORD_PROBLEMS, RecordBody } from '../http/record.dto.js';
import { type PreparedRecord, Recorder } from '../recorder.js';

export class RecordGame extends Command<GameChange> {
  constructor(
    readonly caller: Caller,
    readonly record: RecordBody,
  ) {
    super();
  }
}

@CommandHandler(RecordGame)
export class RecordGameHandler implements ICommandHandler<RecordGame> {
  constructor(
    private readonly games: GameRepository,
    private readonly recorder: Recorder,
  ) {}

  async execute({ caller, record }: RecordGame): Promise<GameChange> {
    const [prepared] = (await this.recorder.prepare([record])) as [PreparedRecord];
    const { gameId, seats, requiredEvents, decide, requirePlayers, requireUnambiguous } = prepared;
    const { color, moves, openingDiscs, winner, playedAt } = record;
    const request = {
      command: 'RecordGame',
      ...seats,
      color,
      ...record.terms(),
      moves,
      openingDiscs,
      winner,
      playedAt,
    };

    return this.games.create(gameId, { ...caller, requiredEvents }, request, (_, at) => {
      const events = decide(at);
      requirePlayers();
      // In the decision, so that a retry gets its first answer though a tournament has set a result since.
      requireUnambiguous(events.at(-1) as GameWon | GameDrawn);
      return events;
    });
  }
}

@Controller()
export class RecordGameRoute extends GameRoute {
  @Post('v1/admin/games')
  @Endpoint({
    summary: 'Record a game that was played elsewhere',
    access: 'organiser',
    status: 201,
    reply: { description: 'The game, finished.', schema: 'ChangedGame', text: gameText },
    problems: [...RECORD_PROBLEMS, 'ambiguous-game'],
  })
  recordGame(@CurrentCaller() caller: Caller, @Body() body: RecordBody): Promise<ChangedGame> {
    return this.send(new RecordGame(caller, body));
  }
}
