import type { Ranking } from '#contract';
import type { Projected } from '#event-store';

interface Moment {
  readonly asOf?: string;
  readonly position?: number;
}

type Read = Promise<Projected<Ranking>>;

/** Reads the parts of a long ranking as of one position, so that nobody changes places between them. */
export function ofOneMoment<Part>(read: (part: Part, moment: Moment) => Read): (part: Part) => Read {
  let moment: Moment = {};
  return async (part) => {
    const reply = await read(part, moment);
    if (reply.value.position !== undefined) moment = { asOf: undefined, position: reply.value.position };
    return reply;
  };
}
