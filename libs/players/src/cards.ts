import { Injectable } from '@nestjs/common';
import { createHmac } from 'node:crypto';
import { cardCredential, Credentials } from '#access';
import { type Card, codeFrom } from '#contract';
import { RowRefused, StoredEvents, streamOf } from '#event-store';
import { InvalidRequest } from '#http';
import { PLAYER } from './player.aggregate.js';

/** A token that is issued with a card, and what of that card the caller has supplied. */
export interface CardRequest extends Partial<Card> {
  readonly token: string;
}

/**
 * What was not supplied is derived, so that a caller who supplies only the token can still repeat their request. The id
 * of the first request goes into it, or a token that has ended would give its card away.
 */
export function cardFor({ token, code, linkSecret }: CardRequest, requestId: string): Card {
  const derive = (part: string): Buffer =>
    createHmac('sha256', token).update(`${part} ${requestId}`).digest();
  return {
    code: code ?? codeFrom(derive('code')),
    linkSecret: linkSecret ?? derive('link').toString('base64url'),
  };
}

/** For a command whose only credentials are those of cards. */
export function explainCardInUse(error: unknown): unknown {
  return error instanceof RowRefused && error.table === 'credentials'
    ? InvalidRequest.of('code', 'or linkSecret is in use already. Make new ones')
    : error;
}

@Injectable()
export class Cards {
  constructor(
    private readonly log: StoredEvents,
    private readonly credentials: Credentials,
  ) {}

  /** For a repeated request: the card that came with each token, which was issued at this version. Nothing of one that has ended. */
  async recall(tokens: readonly (CardRequest & { id: string })[], version: number): Promise<Partial<Card>[]> {
    const streams = tokens.map(({ id }) => streamOf(PLAYER, id));
    const issues = await this.log.search({ streams, versions: [version] });
    const requestIds = new Map(issues.map(({ stream, requestId }) => [stream, String(requestId)]));

    return Promise.all(
      tokens.map(async (request) => {
        const card = cardFor(request, requestIds.get(streamOf(PLAYER, request.id)) ?? '');
        return (await this.credentials.find(PLAYER, cardCredential(card)))?.id === request.id ? card : {};
      }),
    );
  }
}
