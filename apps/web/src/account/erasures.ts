import { batch, computed } from '@preact/signals';
import { MAX_NAMES, readId } from '#contract';
import { issued } from '../admin/cards/issued.js';
import { unansweredRequests } from '../admin/cards/requests.js';
import { unansweredBatch } from '../admin/enrol/enrolment.js';
import { amend, draft, beginNextGame } from '../admin/record/draft.js';
import { pasted } from '../admin/results/pasted.js';
import { awaited } from '../play/declines.js';
import { seen } from '../play/game-alerts.js';
import { postponed } from '../play/invitations.js';
import { seeks } from '../play/seeks.js';
import { earlierAccounts, me } from '../state/accounts.js';
import { refreshAll } from '../state/cache.js';
import { dismissGuest, seat } from '../state/guest.js';
import { signOutRefused, spares } from '../state/session.js';
import { useRead } from '../state/use-read.js';

// Whatever is `stored` about a player must be in `heldIds`, and go in `forgetHere`.

interface Erased {
  readonly id: string;
  /** The name that they had, if this browser has erased them. */
  readonly name?: string;
}

/** A tab's session storage is out of other tabs' reach, so each is told, and clears its own. */
const tabs = new BroadcastChannel(`fourfold:${location.pathname}:erased`);
tabs.onmessage = ({ data }: MessageEvent<Erased>) => {
  forgetHere(data);
  void refreshAll();
};

// Nor does the next person need to know what a player who has left was waiting for.
let lastId: string | undefined;
computed(() => me.value?.id).subscribe((id) => {
  if (lastId) [seen.value, seeks.value] = [[], seeks.value.filter(({ playerId }) => playerId !== lastId)];
  if (lastId) [awaited.value, postponed.value] = [[], []];
  lastId = id;
});

export function forgetErased(player: Erased): void {
  forgetHere(player);
  tabs.postMessage(player);
}

/** For an erasure on another device, or one that this tab has slept through. */
export function useErasureCheck(): void {
  const ids = heldIds();
  useRead(
    ['erasures', ids],
    async (client) => {
      for (let from = 0; from < ids.length; from += MAX_NAMES) {
        const { erased } = await client.checkErasures(ids.slice(from, from + MAX_NAMES));
        for (const id of erased) forgetErased({ id });
      }
    },
    { enabled: ids.length > 0, inBackground: true },
  );
}

/** But for the signed-in player, whose token is checked anyway, and becomes a spare if it is refused. */
function heldIds(): string[] {
  const { first, second } = draft.value;
  const ids = [
    ...[
      ...earlierAccounts.value,
      seat.value?.guest,
      ...issued.value,
      ...unansweredRequests.value,
      // A game that is being corrected may keep a player who was erased before.
      ...[first, second].filter((player) => player?.name),
    ].map((player) => player?.id),
    ...[...spares.value, ...seeks.value].map(({ playerId }) => playerId),
  ];
  return [...new Set(ids.flatMap((id) => (id && id !== me.value?.id && readId(id)) || []))];
}

function forgetHere({ id, name }: Erased): void {
  batch(() => {
    const account = me.value?.id === id ? me.value : undefined;
    if (account || spares.value.some(({ playerId }) => playerId === id)) seen.value = [];
    if (account) signOutRefused(account);
    if (seat.value?.guest.id === id) dismissGuest();
    earlierAccounts.value = earlierAccounts.value.filter((earlier) => earlier.id !== id);
    spares.value = spares.value.filter(({ playerId }) => playerId !== id);
    seeks.value = seeks.value.filter(({ playerId }) => playerId !== id);
    issued.value = issued.value.filter((card) => card.id !== id);
    unansweredRequests.value = unansweredRequests.value.filter((request) =>
      request.id === undefined ? request.name !== name : request.id !== id,
    );
    dropFromDraft(id);
    if (name) dropFromEnrolment(name);
    if (name && pasted.value?.text.toLowerCase().includes(name.toLowerCase())) pasted.value = null;
  });
}

function dropFromDraft(id: string): void {
  const { first, second, unanswered } = draft.value;
  if (first?.id !== id && second?.id !== id) return;
  // If the unanswered game was stored, what is left of it must not be recorded for somebody else.
  if (unanswered) beginNextGame();
  else amend(first?.id === id ? { first: null } : { second: null });
}

/** It has had no answer, and so has no ids. */
function dropFromEnrolment(name: string): void {
  const enrolment = unansweredBatch.value;
  const place = enrolment?.names.indexOf(name) ?? -1;
  if (!enrolment || place < 0) return;
  const others = (list: readonly string[]): string[] => list.filter((_, index) => index !== place);
  unansweredBatch.value =
    enrolment.names.length > 1 ? { names: others(enrolment.names), tokens: others(enrolment.tokens) } : null;
}
