import type { NameCheck, NewPlayer } from '#client';
import { checkNames, type CardRow } from '#sheets';
import type { AdminSession } from '../../admin/with-admin.js';
import { isPlaceholder } from './card-file.js';
import { type KeptBatch, nameHash } from './kept-cards.js';
import { cardWith, replacedAmong, type Secrets, secretsOf } from './secrets.js';

const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Over what any name has. It keeps a stray paragraph out of a request. */
const LONGEST_NAME = 200;

/** What an earlier run saved for a name. */
export interface EarlierCard {
  readonly nameHash: string;
  readonly secrets: Secrets;
  /** Unless nobody here was enrolled with it. */
  readonly card?: NewPlayer;
  /** Nobody was enrolled with its row, which may still be used. */
  readonly isSpare?: boolean;
  /** Its code has been replaced, or it was printed and its token works no more. */
  readonly isEnded?: boolean;
  /** The line of a row whose id the server does not know, as after a restore. */
  readonly unknownLine?: number;
}

/** A row with an id is that player's card, even if the token has been replaced. The others are known by their tokens. */
export async function cardsInRows(session: AdminSession, rows: readonly CardRow[]): Promise<EarlierCard[]> {
  const names = await checkNames(
    session.admin,
    rows.map(({ card }) => card.name.slice(0, LONGEST_NAME)),
  );
  const ids = rows.map(({ card }) => card.id.toLowerCase()).filter((id) => ID.test(id));
  const players = new Map((await checkNames(session.admin, ids)).map(({ player }) => [player?.id, player]));

  const found: EarlierCard[] = [];
  for (const [index, { card, line }] of rows.entries()) {
    const row = { nameHash: nameHash(names[index]?.key ?? ''), secrets: secretsOf(card) };
    const player = players.get(card.id.toLowerCase());
    if (player?.name) found.push({ ...row, card: { ...card, id: player.id, name: player.name } });
    else if (!ID.test(card.id)) {
      const owned = await ask(session, row.secrets);
      found.push({ ...row, card: owned, isSpare: !owned && isPlaceholder(card.id) });
    } else if (!player) found.push({ ...row, unknownLine: line });
  }
  return found;
}

export async function cardsInBatches(
  session: AdminSession,
  batches: readonly KeptBatch[],
): Promise<EarlierCard[]> {
  const found: EarlierCard[] = [];
  for (const { printedTo, cards } of batches) {
    const owned: EarlierCard[] = [];
    for (const kept of cards) {
      const card = await ask(session, kept.secrets);
      owned.push({ ...kept, card, isEnded: !card && printedTo !== undefined });
    }
    const replaced = await replacedAmong(
      session.admin,
      owned.flatMap(({ card }) => card ?? []),
    );
    for (const kept of owned)
      found.push(replaced.has(kept.secrets.token) ? { ...kept, card: undefined, isEnded: true } : kept);
  }
  return found;
}

/** Finds the card of whoever has a name, or else of whoever had it when they were enrolled. */
export function cardFinder(earlier: readonly EarlierCard[]): (check: NameCheck) => NewPlayer | undefined {
  const owned = earlier.filter(({ card }) => card);
  const byId = new Map(owned.map(({ card }) => [card?.id, card]));
  const byName = new Map(owned.map(({ nameHash, card }) => [nameHash, card]));
  return ({ key, player }) => (player ? byId.get(player.id) : key ? byName.get(nameHash(key)) : undefined);
}

function ask({ service, signal }: AdminSession, secrets: Secrets): Promise<NewPlayer | undefined> {
  return cardWith(service.client.withOptions({ signal }), secrets);
}
