import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { v7 as uuidv7 } from 'uuid';
import type { Problem } from '#contract';
import { InvalidRequest } from '../input/invalid-request.js';
import { problem } from './problem.js';

export const REQUEST_TIMEOUT_MS = 10_000;

/** Answers what Node could not parse as HTTP, which never becomes a request. */
export function answerMalformedRequest({ code }: NodeJS.ErrnoException, socket: Socket): void {
  if (!socket.writable) return void socket.destroy();

  const reply = problemOf(code);
  const body = JSON.stringify(reply);
  const head = [
    `HTTP/1.1 ${reply.status} ${String(STATUS_CODES[reply.status])}`,
    'Content-Type: application/problem+json; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(body)}`,
    `X-Request-Id: ${uuidv7()}`,
    'Connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}

function problemOf(code: string | undefined): Problem {
  if (code === 'HPE_HEADER_OVERFLOW') return problem('too-large', 'The URL and the headers are too long.');
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT') {
    return problem(
      'request-timeout',
      `A request must arrive whole within ${REQUEST_TIMEOUT_MS / 1000} seconds.`,
    );
  }

  const error =
    code === 'HPE_INVALID_URL'
      ? InvalidRequest.of('url', 'must be percent-encoded. With curl, use -G --data-urlencode "player=NAME"')
      : InvalidRequest.of('request', 'must be well-formed HTTP/1.1');
  return problem(error.code, error.message, error);
}
