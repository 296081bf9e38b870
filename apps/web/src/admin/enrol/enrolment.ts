import { isProblem, type NewPlayer, newToken, type Registration } from '#client';
import { stored } from '../../state/stored.js';
import { admin } from '../admin.js';
import { noteIssued } from '../cards/issued.js';
import { isFinalRefusal, ownerOf, withCards } from '../cards/requests.js';

/** All were enrolled or none, so a few tokens tell which. */
const PROBES = 3;

interface Batch {
  readonly names: readonly string[];
  readonly tokens: readonly string[];
  /** Only for a roster with groups or references, of which enrolling is the first step. */
  readonly references?: readonly (string | null)[];
}

/** Saved before it is sent, and until it is answered, so that neither a lost reply nor a reload loses its tokens. */
export const unansweredBatch = stored<Batch | null>('sessionStorage', 'enrolment', null);

/** Resolves with those who have a card now. */
export function enrol(
  names: readonly string[],
  references?: Batch['references'],
): Promise<readonly NewPlayer[]> {
  const batch = { names, tokens: names.map(() => newToken()), references };
  unansweredBatch.value = batch;
  return enrolAgain(batch);
}

export function enrolAgain(batch: Batch): Promise<readonly NewPlayer[]> {
  const sending = send(batch).catch(async (failure: unknown) => {
    // A repeat, even the client's own, is also refused if the first went through and a player has been renamed or erased since.
    if (!isProblem(failure, 'name-taken', 'invalid-request')) throw failure;
    if ((await ownersOf(batch.tokens.slice(0, PROBES))).length === 0) throw failure;
    const owners = await ownersOf(batch.tokens);
    return send({ names: owners.map(({ name }) => name), tokens: owners.map(({ token }) => token) });
  });
  return settle(batch, sending);
}

async function send({ names, tokens, references }: Batch): Promise<readonly NewPlayer[]> {
  return (await admin().enrol(names, tokens, undefined, { references })).items;
}

async function settle(batch: Batch, sending: Promise<readonly NewPlayer[]>): Promise<readonly NewPlayer[]> {
  const players = await sending.then(withCards).catch((failure: unknown) => {
    if (isFinalRefusal(failure) && unansweredBatch.value === batch) unansweredBatch.value = null;
    throw failure;
  });
  // The tab may have been locked meanwhile.
  if (unansweredBatch.value === batch) {
    noteIssued(players);
    unansweredBatch.value = null;
  }
  return sending;
}

async function ownersOf(tokens: readonly string[]): Promise<Registration[]> {
  const owners: Registration[] = [];
  for (const token of tokens) {
    const owner = await ownerOf(token);
    if (owner) owners.push(owner);
  }
  return owners;
}
