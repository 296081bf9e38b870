import ipaddr from 'ipaddr.js';

const PRIVATE = ['private', 'loopback', 'uniqueLocal', 'carrierGradeNat'];

/** The only part of IPv6 that is routed on the internet. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** The metadata services of AWS, Alibaba and Azure, which are not link-local as others are. */
const METADATA = ['fd00:ec2::254', '100.100.100.200', '168.63.129.16'].map((address) =>
  bytesOf(ipaddr.parse(address)),
);

/** A `special` address is never called: on a cloud's machines, a link-local one hands out their credentials. */
export function reachOf(address: string): 'public' | 'private' | 'special' {
  const parsed = ipaddr.process(address);
  if (METADATA.includes(bytesOf(parsed))) return 'special';
  if (PRIVATE.includes(parsed.range())) return 'private';
  const isRouted = parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6);
  return isRouted && parsed.range() === 'unicast' ? 'public' : 'special';
}

/** As a sentence with no full stop, if a webhook may not call this IP address. */
export function whyRefused(address: string, allowsPrivate: boolean): string | undefined {
  const reach = reachOf(address);
  if (reach === 'special') return `${address} is a link-local or reserved address, which no webhook may call`;
  return reach === 'private' && !allowsPrivate
    ? `${address} is a private or loopback address, which needs FOURFOLD_WEBHOOK_PRIVATE=on`
    : undefined;
}

/** Those of a host's addresses that a webhook may call. It throws if there is none. */
export function allowedAmong<Found extends { readonly address: string }>(
  found: readonly Found[],
  allowsPrivate: boolean,
): [Found, ...Found[]] {
  const refusals = found.map(({ address }) => whyRefused(address, allowsPrivate));
  const [first, ...rest] = found.filter((_, index) => !refusals[index]);
  if (!first) throw new Error(refusals.join('; '));
  return [first, ...rest];
}

/** The same however it was spelt, and without its zone. */
function bytesOf(address: ipaddr.IPv4 | ipaddr.IPv6): string {
  return address.toByteArray().join();
}
