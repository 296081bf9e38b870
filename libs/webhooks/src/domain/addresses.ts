import ipaddr from 'ipaddr.js';

const PRIVATE = ['private', 'loopback', 'uniqueLocal', 'carrierGradeNat'];

/** The only part of IPv6 that is routed on the internet. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** A `special` address is never called: on a cloud's machines, a link-local one hands out their credentials. */
export function reachOf(address: string): 'public' | 'private' | 'special' {
  const parsed = ipaddr.process(address);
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
