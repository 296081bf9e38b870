import { expect } from '@jest/globals';
import { atEnd } from './cleanup.js';
import { eventually } from './eventually.js';

/** Reads one of the client's streams in the background, and resolves once the service has answered. */
export async function listen(client, watch, { through = fetch, ...options } = {}) {
  const stop = new AbortController();
  const updates = [];
  let connected;
  const isConnected = new Promise((resolve) => (connected = resolve));
  const fetchAndTell = (...request) => through(...request).finally(connected);

  const ended = (async () => {
    for await (const update of watch(
      client.withOptions({ signal: stop.signal, fetch: fetchAndTell, ...options }),
    ))
      updates.push(update);
  })().catch((error) => error);
  await isConnected;

  return {
    updates,
    /** Resolves with what it was ended by. */
    ended,
    stop: atEnd(() => (stop.abort(), ended)),
    /** Waits until the types of all events so far are these, with `null` for an opening. */
    hasHeard: (...types) =>
      eventually(() => expect(updates.map(({ event }) => event?.type ?? null)).toEqual(types)),
  };
}

/** A stream as it is on the wire. */
export async function openRaw(url, headers) {
  const stop = new AbortController();
  const response = await fetch(url, { headers, signal: stop.signal });
  const raw = { response, text: '' };
  raw.ended = (async () => {
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) raw.text += text;
  })().then(
    () => 'cleanly',
    () => 'cut',
  );
  raw.stop = atEnd(() => (stop.abort(), raw.ended));
  raw.hasIds = (...ids) =>
    eventually(() =>
      expect([...raw.text.matchAll(/^id: (.*)\ndata: /gm)].map(([, id]) => Number(id))).toEqual(ids),
    );
  return raw;
}
