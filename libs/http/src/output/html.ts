import type { FastifyReply, FastifyRequest } from 'fastify';
import { hash } from 'node:crypto';
import type { Problem } from '#contract';
import { asWord } from '../input/normalise.js';

export const HTML = 'text/html';

const REFRESH_SECONDS = 15;

const STYLE = `
  :root { color-scheme: light dark; --page: #fff; --text: #1a1e2b; --muted: #5a6072; --line: #e2e0d8 }
  @media (prefers-color-scheme: dark) { :root { --page: #191d29; --text: #eceef4; --muted: #a3aabd; --line: #2b3142 } }
  body { margin: 0; padding: 12px; background: var(--page); color: var(--text); overflow-wrap: anywhere;
         font: clamp(15px, 1.6vw, 32px) / 1.35 system-ui, sans-serif }
  h1 { margin: 0; font-size: 1.25em }
  p { margin: .3em 0 .6em; color: var(--muted); font-size: .87em }
  table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
  th, td { padding: .4em; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap }
  thead th { color: var(--muted); font-size: .8em }
  .name { width: 100%; text-align: left; white-space: normal }
  tbody .name { overflow: hidden; font-weight: 400 }
  .main { font-weight: 700 }
  small { padding: 0 .4em; border: 1px solid; border-radius: 1em; color: var(--muted); white-space: nowrap }
  @media (max-width: 560px) { .detail { display: none } }`;

/** It has no `frame-ancestors`. There is nothing to press on these pages, and no browser sends them a token. */
const POLICY = `default-src 'none'; style-src 'sha256-${hash('sha256', STYLE, 'base64')}'; base-uri 'none'; form-action 'none'`;

/** Only by name: a browser's `Accept` prefers HTML, also for somebody who opens a route to see its JSON. */
export function wantsHtml({ query, routeOptions }: FastifyRequest): boolean {
  const given = (query as { format?: unknown } | null)?.format;
  return typeof given === 'string' && asWord(given) === 'html' && routeOptions.config.hasHtml === true;
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A page that any site may frame, and that loads itself again. The title is text, and the body is markup. */
export function sendHtml(reply: FastifyReply, title: string, body: string): void {
  void reply
    .removeHeader('x-frame-options')
    .header('content-security-policy', POLICY)
    .type(`${HTML}; charset=utf-8`).send(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="${REFRESH_SECONDS}">
<title>${escapeHtml(title)}</title>
<style>${STYLE}</style>
<main>
<h1><bdi>${escapeHtml(title)}</bdi></h1>
${body}
</main>
</html>
`);
}

/** It refreshes too, or one failure would stop a page that nobody attends. */
export function sendProblemPage(reply: FastifyReply, { status, detail }: Problem): void {
  const reason = status === 401 ? 'This club shows its tables only to its members.' : detail;
  sendHtml(
    reply.header('Cache-Control', 'no-store'),
    'The table cannot be shown',
    `<p>${escapeHtml(reason)}</p>\n<p>This page tries again every ${REFRESH_SECONDS} seconds.</p>`,
  );
}
