/** Where a Postgres URL leads, without its password. Nothing, if it is no such URL. */
export function placeOf(url: string): string | undefined {
  // pg takes a user with no host, as in `postgres://user@/db?host=/run/postgresql`, and `URL` does not.
  const readable = url.replace(/^([^/]*\/\/)[^/?#]*@(?=\/)/, '$1');
  if (!/^postgres(ql)?:\/\//.test(url) || !URL.canParse(readable)) return undefined;
  const { host, pathname, searchParams } = new URL(readable);
  return `${searchParams.get('host') ?? host}${pathname}`;
}
