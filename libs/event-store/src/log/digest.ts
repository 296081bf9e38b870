import canonicalize from 'canonicalize';
import { hash } from 'node:crypto';

/** SHA-256 of the RFC 8785 form, which does not depend on the order of keys. In lowercase hex. */
export function digestOf(value: object): string {
  return hash('sha256', canonicalize(value) as string);
}
