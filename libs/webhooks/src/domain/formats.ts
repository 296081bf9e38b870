import { nameText, type WebhookFormat, type WebhookMessage } from '#contract';

/** In characters. Escaped, that is within Slack's 3,000 for a block, and Discord's 2,000 with a link. */
const LONGEST_SENTENCE = 500;

const SUPPRESS_EMBEDS = 4;

const PAGES: Partial<Record<string, string>> = {
  game: 'games',
  tournament: 'tournaments',
  player: 'players',
};

/** What is posted. A chat gets a link only if the app's URL is known, and none to a seat that is not for everybody. */
export function bodyOf(format: WebhookFormat, message: WebhookMessage, appUrl?: string): string {
  if (format === 'standard') return JSON.stringify(message);
  const forChat = { slack: forSlack, discord: forDiscord }[format];
  const link = appUrl && !message.data.game?.unlisted ? linkTo(message.data.stream, appUrl) : undefined;
  return JSON.stringify(forChat(inert(sentenceOf(message)), link));
}

/** A game's own sentence may name nobody, as "The players agreed to a draw." does. */
function sentenceOf({ data: { message, game } }: WebhookMessage): string {
  const { red, green } = game?.players ?? {};
  const all = Array.from(red && green ? `${nameText(red)} against ${nameText(green)}: ${message}` : message);
  return all.slice(0, LONGEST_SENTENCE).join('') + (all.length > LONGEST_SENTENCE ? '…' : '');
}

/** Chats find links, mentions and emoji in bare text too, but not across a space of no width. */
function inert(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[@#:](?=\S)|\.(?=\p{L})/gu, '$&\u200b');
}

function linkTo(stream: string, appUrl: string): string {
  const [category = '', ...id] = stream.split('-');
  const page = PAGES[category];
  return (page ? `${appUrl}#/${page}/${id.join('-')}` : appUrl).replaceAll('|', '%7C');
}

/** Slack's markup has no escape, so the sentence is a block of plain text. `text` is for notifications. */
function forSlack(sentence: string, link?: string): object {
  const text = escapedForSlack(sentence);
  const body = {
    text,
    mrkdwn: false,
    unfurl_links: false,
    blocks: [{ type: 'section', text: { type: 'plain_text', text, emoji: false } }],
  };
  if (!link) return body;

  const url = escapedForSlack(link);
  const elements = [{ type: 'mrkdwn', text: `<${url}|Open in Fourfold>`, verbatim: true }];
  return { ...body, text: `${text} ${url}`, blocks: [...body.blocks, { type: 'context', elements }] };
}

function escapedForSlack(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function forDiscord(sentence: string, link?: string): object {
  // The last two would begin a list.
  const text = sentence.replace(/[\\*_~`|<>[\]#]|^[-+]|(?<=^\d+)\./g, '\\$&');
  return {
    content: link ? `${text} <${link}>` : text,
    allowed_mentions: { parse: [] },
    flags: SUPPRESS_EMBEDS,
  };
}
