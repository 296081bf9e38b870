import type { Ranking } from '#contract';
import type { Projected } from '#event-store';

interface Moment {
  readonly asOf?: string;
  readonly position?: number;
}

type Read = Promise<Projected<Ranking>>;

/** A time in the future gives today's ranking, and its position. It costs a table of its own. */
const TODAY: Moment = { asOf: '9999-01-01T00:00:00.000Z' };

/** Reads the parts of a long ranking as of one position, so that nobody changes places between them. */
export function ofOneMoment<Part>(read: (part: Part, moment: Moment) => Read): (part: Part) => Read {
  let moment: Moment = {};
  return async (part) => {
    let reply = await read(part, moment);
    if (reply.value.next !== null && reply.value.position === undefined) reply = await read(part, TODAY);
    if (reply.value.position !== undefined) moment = { asOf: undefined, position: reply.value.position };
    return reply;
  };
}
