import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import Bowser from 'bowser';
import type { FastifyRequest } from 'fastify';

/** Longer than any browser's. The time of parsing grows faster than the length. */
const MAX_USER_AGENT = 300;

/** Like `Firefox on Windows`. Nothing for a program that is no browser. */
export const DeviceName = createParamDecorator(
  (_: unknown, context: ExecutionContext): string | undefined => {
    const userAgent = context.switchToHttp().getRequest<FastifyRequest>().headers['user-agent'];
    if (!userAgent?.startsWith('Mozilla/')) return undefined;

    const { browser, os } = Bowser.parse(userAgent.slice(0, MAX_USER_AGENT));
    // It takes the name of a browser that it does not know from the header.
    const known = Object.values(Bowser.BROWSER_MAP).find((name) => name === browser.name);
    return [known ?? 'A browser', os.name].filter(Boolean).join(' on ');
  },
);
