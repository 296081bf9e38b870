import { describe, expect, it } from '@jest/globals';
import { createHash, createPublicKey, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCheckpoint, writeCheckpoint } from './checkpoint.js';
import { isSignedBy, readNote, readSigner, readVerifier, sign } from './signed-note.js';

const signer = readSigner('a secret of more than 32 characters');
const other = readSigner('another secret, of 32 characters');
const tree = { size: 12, root: Buffer.alloc(32, 0xfb) };
const ROOT = tree.root.toString('base64');
const checkpoint = writeCheckpoint(tree, signer);

function keyId(name, key) {
  return createHash('sha256').update(`${name}\n`).update(key).digest().subarray(0, 4);
}

describe('a checkpoint', () => {
  it('is its origin, size and root, and then the key’s id and an Ed25519 signature of those', () => {
    const [, name, id, key] = /^(fourfold\/[0-9a-f]{16})\+([0-9a-f]{8})\+(.{44})$/.exec(signer.verifier.text);
    const [keyBytes, body] = [Buffer.from(key, 'base64'), `${name}\n12\n${ROOT}\n`];
    const signature = Buffer.from(checkpoint.split(' ').at(-1), 'base64');
    const jwk = { kty: 'OKP', crv: 'Ed25519', x: keyBytes.subarray(1).toString('base64url') };

    expect(checkpoint).toBe(`${body}\n— ${name} ${signature.toString('base64')}\n`);
    expect([keyBytes[0], id, signature.toString('hex', 0, 4)]).toEqual([
      1,
      keyId(name, keyBytes).toString('hex'),
      id,
    ]);
    expect(
      verify(null, Buffer.from(body), createPublicKey({ format: 'jwk', key: jwk }), signature.subarray(4)),
    ).toBe(true);
  });

  it.each([
    ['as it was sent', checkpoint],
    ['with its dash misread', checkpoint.replace('—', 'â€”')],
    ['with CRLF', checkpoint.replaceAll('\n', '\r\n')],
    ['with space round it', `\n ${checkpoint}\n\n`],
    ['with no last line end', checkpoint.trimEnd()],
    ['with spaces at the ends of lines', checkpoint.replaceAll('\n', ' \t\n')],
    ['with a witness’s signature too', checkpoint + writeCheckpoint(tree, other).split('\n\n')[1]],
  ])('is read %s', (_, text) => {
    const { note, ...read } = readCheckpoint(text);

    expect(read).toEqual(tree);
    expect(isSignedBy(note, readVerifier(` ${signer.verifier.text}\n`))).toBe(true);
  });

  it('may have a size of 15 digits', () => {
    expect(readCheckpoint(writeCheckpoint({ ...tree, size: 1e15 - 1 }, signer)).size).toBe(1e15 - 1);
  });

  it('may have more lines after its root', () => {
    const { note, ...read } = readCheckpoint(sign(`log\n0\n${ROOT}\nmore\n`, signer));

    expect([read, isSignedBy(note, signer.verifier)]).toEqual([{ ...tree, size: 0 }, true]);
  });

  it.each([
    'hello',
    checkpoint.split('\n\n')[0],
    checkpoint.replace('— ', ''),
    checkpoint.replace('—', 'x —'),
    `${checkpoint}rubbish`,
    `${checkpoint.trimEnd()} rubbish`,
    ...['012', '-1', '1e3', '9'.repeat(16)].map((size) => checkpoint.replace('\n12\n', `\n${size}\n`)),
    checkpoint.replace(ROOT, ROOT.slice(4)),
    checkpoint.replace(ROOT, `${ROOT}A`),
    checkpoint.replace('\n', '\nextra\n'),
  ])('is not %j', (text) => {
    expect(readCheckpoint(text)).toBeUndefined();
  });

  it('is signed by no other key, and not once it is changed', () => {
    const { name } = signer.verifier;
    const underOtherId = Buffer.from(checkpoint.split(' ').at(-1), 'base64').fill(0, 0, 4).toString('base64');

    expect(
      [
        writeCheckpoint(tree, other),
        checkpoint.replace('\n12\n', '\n13\n'),
        checkpoint.replace(`— ${name}`, '— somebody'),
        checkpoint.replace(/\S+\n$/, underOtherId),
      ].map((text) => isSignedBy(readNote(text), signer.verifier)),
    ).toEqual([false, false, false, false]);
  });
});

describe('a key', () => {
  const seed = Buffer.concat([
    Buffer.of(1),
    createHash('sha256').update('a secret of more than 32 characters').digest(),
  ]);
  const key = signer.verifier.text.slice(-44);
  const id = keyId('club.example/log', Buffer.from(key, 'base64')).toString('hex');
  const named = `PRIVATE+KEY+club.example/log+${id}+${seed.toString('base64')}`;

  it('can be given in the signed-note form, with a name of its own', () => {
    expect(readSigner(named).verifier.text).toBe(`club.example/log+${id}+${key}`);
  });

  it.each([
    'x'.repeat(31),
    named.replace(id, '00000000'),
    named.slice(0, -4),
    `${named}A`,
    signer.verifier.text,
  ])('to sign with is not %s', (text) => expect(readSigner(text)).toBeUndefined());

  it.each([
    '',
    named,
    `club.example/log+00000000+${key}`,
    `club.example/log+${id}+${key}A`,
    `$(id)+${keyId('$(id)', Buffer.from(key, 'base64')).toString('hex')}+${key}`,
    `my club.example/log+${id}+${key}`,
    `other+${keyId('other', Buffer.alloc(33, 2)).toString('hex')}+${Buffer.alloc(33, 2).toString('base64')}`,
  ])('to check with is not %j', (text) => expect(readVerifier(text)).toBeUndefined());
});

if (process.env.OUTSIDE_MERKLE)
  it.each(JSON.parse(readFileSync(join(process.env.OUTSIDE_MERKLE, 'signed-notes.json'), 'utf8')))(
    'accepts the published note of $source, and refuses it once changed',
    ({ note, verifierKeys }) => {
      for (const verifier of verifierKeys.map(readVerifier))
        expect([note, `A${note}`].map((text) => isSignedBy(readNote(text), verifier))).toEqual([true, false]);
    },
  );
