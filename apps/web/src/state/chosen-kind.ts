import { route } from './route.js';

/** Nothing for people, whom the service counts by default. */
export function chosenKind(): 'bots' | undefined {
  return route.value.query.players === 'bots' ? 'bots' : undefined;
}
