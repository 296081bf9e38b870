/** The server's time less `performance.now()`. The device's own clock may be wrong by any amount. */
let offset: number | undefined;

/** A `Date` header is cut to the second and takes time to arrive, so each reply bounds the offset from both sides. */
export async function fetchNotingTime(...request: Parameters<typeof fetch>): Promise<Response> {
  const sentAt = performance.now();
  const response = await fetch(...request);
  const date = Date.parse(response.headers.get('date') ?? '');
  const [least, most] = [date - performance.now(), date + 1000 - sentAt];
  if (!Number.isNaN(date) && (offset === undefined || offset < least || offset > most)) offset = least;
  return response;
}

/** In epoch milliseconds, and up to a second behind. */
export function serverNow(): number {
  return offset === undefined ? Date.now() : offset + performance.now();
}
