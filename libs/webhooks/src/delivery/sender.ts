import { createHmac, randomBytes } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { addAbortSignal } from 'node:stream';
import type { NewWebhook } from '#contract';
import { allowedAmong, whyRefused } from '../domain/addresses.js';
import { bodyOf } from '../domain/formats.js';
import { basicCredentials } from '../domain/passwords.js';
import type { Answer } from '../domain/retries.js';
import { excerptOf } from './excerpt.js';
import type { Message } from './messages.js';

const SECRET_PREFIX = 'whsec_';

export function newSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64');
}

/** Posts signed messages, to allowed addresses only. It follows no redirect. */
export class Sender {
  private readonly agents: Record<'http' | 'https', http.Agent>;

  constructor(
    private readonly allowsPrivate: boolean,
    private readonly appUrl?: string,
  ) {
    const options = { keepAlive: true, timeout: 4000, lookup: this.lookUpAllowed };
    this.agents = { http: new http.Agent(options), https: new https.Agent(options) };
  }

  /** As far as the URL itself tells. A name is checked at each connection, since it can be pointed elsewhere at any time. */
  whyRefused({ hostname }: URL): string | undefined {
    const address = hostname === 'localhost' ? '127.0.0.1' : hostname.replace(/^\[|]$/g, '');
    return isIP(address) ? whyRefused(address, this.allowsPrivate) : undefined;
  }

  /** It rejects if no whole answer comes. */
  async send(
    { url, format, secret }: NewWebhook,
    { id, content }: Message,
    signal: AbortSignal,
  ): Promise<Answer> {
    const body = bodyOf(format, content, this.appUrl);
    const credentials = basicCredentials(url);
    const timestamp = Math.floor(Date.now() / 1000);
    const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'Fourfold',
      ...(credentials && { authorization: `Basic ${credentials}` }),
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`,
    };

    const target = Object.assign(new URL(url), { username: '', password: '' });
    const response = await this.post(target, headers, body, signal);
    const excerpt = await excerptOf(addAbortSignal(signal, response), url);
    const asked = response.headers['retry-after'] ?? '';
    return {
      status: response.statusCode,
      excerpt,
      askedSeconds: Number(asked) || (Date.parse(asked) - Date.now()) / 1000 || 0,
    };
  }

  close(): void {
    for (const agent of Object.values(this.agents)) agent.destroy();
  }

  private async post(
    url: URL,
    headers: OutgoingHttpHeaders,
    body: string,
    signal: AbortSignal,
  ): Promise<IncomingMessage> {
    // Node looks up nothing for a URL that has an IP address.
    const refusal = url.hostname !== 'localhost' && this.whyRefused(url);
    if (refusal) throw new Error(refusal);

    const [client, agent] = url.protocol === 'https:' ? [https, this.agents.https] : [http, this.agents.http];
    const request = client.request(url, { method: 'POST', headers, agent, signal });
    // One that comes after the headers also ends the response, and is told from there.
    request.on('error', () => undefined).end(body);
    try {
      const [response] = (await once(request, 'response', { signal })) as [IncomingMessage];
      return response;
    } catch (error) {
      // The receiver closed an idle connection just as it was used again.
      if (request.reusedSocket && (error as NodeJS.ErrnoException).code === 'ECONNRESET')
        return this.post(url, headers, body, signal);
      throw error;
    }
  }

  /** Node connects to just the addresses that this hands it. */
  private readonly lookUpAllowed: LookupFunction = (hostname, options, callback) => {
    lookup(hostname, { ...options, all: true })
      .then((found) => allowedAmong(found, this.allowsPrivate))
      .then(
        (allowed) =>
          options.all ? callback(null, allowed) : callback(null, allowed[0].address, allowed[0].family),
        (error: unknown) => callback(error as Error, []),
      );
  };
}
