import { Injectable } from '@nestjs/common';
import { type AsStored, type Due, type DueWork, Poller, Reactors } from '#event-store';

/**
 * The reactor takes events in their order, so a large round's results and games would hold up every other tournament's. This hands it
 * a few results of each tournament early. It promises nothing: each comes again in its turn.
 */
@Injectable()
export class ResultsAhead implements DueWork {
  readonly name = 'results';
  readonly everyMs = 10_000;
  readonly limit = 8;

  constructor(
    private readonly reactors: Reactors,
    poller: Poller,
  ) {
    poller.register(this);
  }

  find(): Promise<Due[]> {
    return Promise.resolve([]);
  }

  dueAfter(events: readonly AsStored[]): Due[] {
    return events.flatMap(({ type, stream, data }) => {
      const isResult = type === 'GameWon' || type === 'GameDrawn';
      return isResult && 'tournamentId' in data ? { id: stream, owner: String(data.tournamentId) } : [];
    });
  }

  send(stream: string): Promise<void> {
    return this.reactors.reactToLast(stream);
  }
}
