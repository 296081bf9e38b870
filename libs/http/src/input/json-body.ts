import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { ApiSchema } from '@nestjs/swagger';
import { InvalidRequest } from './invalid-request.js';

export const MAX_BODY_BYTES = 16 * 1024;

/** Declaring it is what makes any field an error. */
@ApiSchema({ name: 'EmptyRequest' })
export class EmptyBody {}

/** Reads a body as a JSON object, whatever content type it claimed. An empty one has no fields. */
export function readJsonBody(bytes: Buffer | undefined): object {
  const text = bytes ? decode(bytes).trim() : '';
  const json = text === '' ? {} : parse(text);
  if (typeof json !== 'object' || json === null || Array.isArray(json)) throw notAnObject();
  return json;
}

/** PowerShell's `>` writes UTF-16, with a byte-order mark. */
function decode(bytes: Buffer): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw InvalidRequest.of('body', 'must be encoded as UTF-8');
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw notAnObject();
  }
}

function notAnObject(): InvalidRequest {
  return InvalidRequest.of('body', 'must be a JSON object, like {"field": "value"}');
}
