/** Each sample's value, by its name and labels as Prometheus reads them. */
export async function scrape(url) {
  const text = await (await fetch(`${url}/metrics`)).text();
  return Object.fromEntries(
    [...text.matchAll(/^([^#\s].*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
  );
}

/** Resolves with a function that tells how many searches for this task the node has been asked for since. */
export async function countSearches({ url }, task) {
  const total = async () => (await scrape(url))[`fourfold_searches_total{task="${task}"}`];
  const before = await total();
  return async () => (await total()) - before;
}
