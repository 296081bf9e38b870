import { ApiSchema } from '@nestjs/swagger';
import { encodingOf } from '#contract';
import { InvalidRequest } from './invalid-request.js';

export const MAX_BODY_BYTES = 16 * 1024;

const DECODERS = {
  'utf-8': new TextDecoder('utf-8', { fatal: true }),
  'utf-16le': new TextDecoder('utf-16le', { fatal: true }),
  'utf-16be': new TextDecoder('utf-16be', { fatal: true }),
};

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

/** A decoder drops the byte-order mark. */
function decode(bytes: Buffer): string {
  try {
    return DECODERS[encodingOf(bytes)].decode(bytes);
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
