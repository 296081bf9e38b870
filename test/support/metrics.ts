/** Each sample's value, by its name and labels as Prometheus reads them. */
export async function scrape(url) {
  const text = await (await fetch(`${url}/metrics`)).text();
  return Object.fromEntries(
    [...text.matchAll(/^([^#\s].*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
  );
}
