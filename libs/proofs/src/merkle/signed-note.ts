import {
  createPrivateKey,
  createPublicKey,
  hash,
  type KeyObject,
  sign as signBytes,
  verify,
} from 'node:crypto';

// Signed notes with Ed25519, as c2sp.org/signed-note has them.

export interface Verifier {
  readonly name: string;
  readonly id: Buffer;
  readonly key: KeyObject;
  /** As it is published. */
  readonly text: string;
}

export interface Signer {
  readonly verifier: Verifier;
  readonly key: KeyObject;
}

export interface Note {
  /** What is signed. It ends in a line feed. */
  readonly text: string;
  readonly signatures: readonly { readonly name: string; readonly bytes: Buffer }[];
}

const ED25519 = 1;
const ID_BYTES = 4;
const SHORTEST_SECRET = 32;
const PRIVATE = 'PRIVATE+KEY+';

/** What comes before a seed in PKCS #8. */
const SEED_HEADER = Buffer.from('302e020100300506032b657004220420', 'hex');

/** From a private key in the signed-note form, or else from any long secret, which then decides the name too. */
export function readSigner(secret: string): Signer | undefined {
  if (secret.startsWith(PRIVATE)) {
    const parts = partsOf(secret.slice(PRIVATE.length));
    const signer = parts && signerOf(parts.bytes, parts.name);
    return signer?.verifier.id.toString('hex') === parts?.id ? signer : undefined;
  }
  // Anybody could sign with a verifier key that was taken for a secret.
  const isSecret = secret.length >= SHORTEST_SECRET && !readVerifier(secret);
  return isSecret ? signerOf(hash('sha256', secret, 'buffer')) : undefined;
}

export function readVerifier(text: string): Verifier | undefined {
  const parts = partsOf(text.trim());
  const verifier = parts && verifierOf(parts.bytes, parts.name);
  return verifier?.text === text.trim() ? verifier : undefined;
}

export function sign(text: string, { key, verifier: { name, id } }: Signer): string {
  const signature = Buffer.concat([id, signBytes(null, Buffer.from(text), key)]);
  return `${text}\n— ${name} ${signature.toString('base64')}\n`;
}

/** Line ends, and space at the ends of lines and round the whole, may be as an editor has left them. The dash is not signed, and some shells garble it. */
export function readNote(saved: string): Note | undefined {
  const lines = saved
    .trim()
    .split('\n')
    .map((line) => line.trimEnd());
  const blank = lines.lastIndexOf('');
  const signatures = [];
  for (const line of lines.slice(blank + 1)) {
    const [, name, base64] = /^\S+ (\S+) (\S+)$/.exec(line) ?? [];
    if (!name) return undefined;
    signatures.push({ name, bytes: Buffer.from(base64 as string, 'base64') });
  }
  return { text: `${lines.slice(0, blank).join('\n')}\n`, signatures };
}

export function isSignedBy({ text, signatures }: Note, verifier: Verifier): boolean {
  return signatures.some(
    ({ name, bytes }) =>
      name === verifier.name &&
      verifier.id.equals(bytes.subarray(0, ID_BYTES)) &&
      verify(null, Buffer.from(text), verifier.key, bytes.subarray(ID_BYTES)),
  );
}

/** A name is kept to what is safe to paste into a shell. */
function partsOf(text: string): { name: string; id: string; bytes: Buffer } | undefined {
  const [, name, id, base64] = /^([\w.:/@~-]+)\+(\w{8})\+([A-Za-z\d+/]{44})$/.exec(text) ?? [];
  return name
    ? { name, id: id as string, bytes: Buffer.from(base64 as string, 'base64').subarray(1) }
    : undefined;
}

function signerOf(seed: Buffer, name?: string): Signer {
  const key = createPrivateKey({ key: Buffer.concat([SEED_HEADER, seed]), format: 'der', type: 'pkcs8' });
  const publicKey = Buffer.from(key.export({ format: 'jwk' }).x as string, 'base64url');
  return { key, verifier: verifierOf(publicKey, name ?? `fourfold/${publicKey.toString('hex', 0, 8)}`) };
}

function verifierOf(publicKey: Buffer, name: string): Verifier {
  const typed = Buffer.concat([Buffer.of(ED25519), publicKey]);
  const id = hash('sha256', Buffer.concat([Buffer.from(`${name}\n`), typed]), 'buffer').subarray(0, ID_BYTES);
  return {
    name,
    id,
    key: createPublicKey({
      format: 'jwk',
      key: { kty: 'OKP', crv: 'Ed25519', x: publicKey.toString('base64url') },
    }),
    text: `${name}+${id.toString('hex')}+${typed.toString('base64')}`,
  };
}
