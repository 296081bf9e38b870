import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { route, setQuery } from '../state/route.js';
import { knownZone, OWN_ZONE, zone } from '../state/zone.js';

/** For a page that has days. It puts their zone in the address, and names one that is not the browser's. */
export function ZoneNote(): VNode | null {
  const { query } = route.value;
  // A plain effect runs late, and could put this address back after a link has been followed.
  useLayoutEffect(() => {
    if (!query.tz) setQuery({ tz: OWN_ZONE });
  }, [query]);

  const isUnknown = query.tz && !knownZone(query.tz);
  if (!isUnknown && zone.value === OWN_ZONE) return null;
  return (
    <p class="note">
      {isUnknown
        ? `This link’s time zone is unknown, so days are in yours, ${OWN_ZONE}.`
        : `Days are in this link’s time zone, ${zone.value}.`}{' '}
      <button class="quiet" onClick={() => setQuery({ tz: OWN_ZONE })}>
        Use my time zone
      </button>
    </p>
  );
}
