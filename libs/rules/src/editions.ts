/**
 * The edition of the rules that judges games today. Edition 1 rated a game that ended before both players had moved,
 * and let every flag lose. Edition 2 took a result that was recorded with no moves for such a game, and left it unrated.
 */
export const RULES_EDITION = 3;

const EDITIONS = [1, 2, RULES_EDITION];

/** Events began to name their edition while this one was in force. Upcasters supply it for those before. */
const FIRST_NAMED = 2;

/**
 * Follows events in the order of the log. Those that name no edition may go by either, since nodes of two releases
 * served side by side. Once an event has named one, none may go by an earlier one.
 */
export class EditionCheck {
  private inForce = 1;

  /**
   * Takes an event's data as today's code `decided` it again, as it is `read`, and as it is `stored`. Gives the first,
   * with the edition that the event claims, or throws a sentence if it may not claim that one.
   */
  expected(decided: object, read: object, stored: object): object {
    if (editionOf(decided) === undefined) return decided;

    const claimed = EDITIONS.find((edition) => edition === editionOf(read));
    if (!claimed) throw new Error('It names no edition of the rules that is known.');
    if (editionOf(stored) !== undefined) this.inForce = Math.max(this.inForce, claimed, FIRST_NAMED);
    if (claimed < this.inForce)
      throw new Error(
        `It goes by edition ${claimed} of the rules, but edition ${this.inForce} was in force.`,
      );
    return { ...decided, rulesEdition: claimed };
  }
}

/** Data that has been tampered with may be anything. */
function editionOf(data: unknown): unknown {
  return (Object(data) as { rulesEdition?: unknown }).rulesEdition;
}
