import { evolve, initialState, serveRival } from './rival-api.js';

const games = new Map();

await serveRival((id, decide) => {
  const before = games.get(id) ?? initialState();
  const after = decide(before).reduce(evolve, before);
  if (after.status === 'finished') games.delete(id);
  else games.set(id, after);
  return after;
});
