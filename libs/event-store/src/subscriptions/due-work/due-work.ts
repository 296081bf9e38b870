import type { AsStored } from '../../core/events.js';

export interface DueQuery {
  /** 0, or else the poller is asking whether it may rest for that long. */
  readonly withinMs: number;
  /** Those whose commands are under way. */
  readonly except: readonly string[];
  readonly limit: number;
}

/** An id, with whom it is done for if one of them could make enough slow work to hold up the others. */
export type Due = string | { readonly id: string; readonly owner: string };

/** Commands that no request sends: these rows of a read model are due, so send this command for each. */
export interface DueWork {
  readonly name: string;
  /** The one that `find` reads, unless it reads an inline one. */
  readonly projection?: string;
  readonly everyMs: number;
  /** How many commands may be under way. Owners have equal shares of it, and a newcomer's share does not wait for room. */
  readonly limit: number;

  /** The ids that are due. The read model only nominates: it may be behind, and another node may be quicker. */
  find(query: DueQuery): Promise<Due[]>;

  /** A shortcut past the read model: the ids that these events are known to have made due. It must not throw. */
  dueAfter?(events: readonly AsStored[]): Due[];

  /** The aggregate decides, and changes nothing if the id is not due after all. */
  send(id: string): Promise<unknown>;
}
