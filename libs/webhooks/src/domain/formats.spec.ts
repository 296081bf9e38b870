import { describe, expect, it } from '@jest/globals';
import { bodyOf } from './formats.js';

const APP = 'https://club.example/';

const about = (message, stream = 'tournament-7', game = undefined) => ({ data: { stream, message, game } });

/** With `¦` for each space of no width. */
const written = (...given) => JSON.parse(bodyOf(...given).replaceAll('\u200b', '¦'));

describe('a message for Discord', () => {
  it('has a link with no preview, and may mention nobody', () => {
    expect(written('discord', about('Cup is finished.'), APP)).toEqual({
      content: 'Cup is finished. <https://club.example/#/tournaments/7>',
      allowed_mentions: { parse: [] },
      flags: 4,
    });
  });

  it('has no link to an unlisted game', () => {
    const game = { unlisted: true, players: {} };

    expect(written('discord', about('Ola waits.', 'game-7', game), APP).content).toBe('Ola waits.');
  });

  it.each([
    ['@everyone <@1> <#2>', '@¦everyone \\<@¦1\\> \\<\\#¦2\\>'],
    ['*a* _b_ ~c~ `d` |e| \\', '\\*a\\* \\_b\\_ \\~c\\~ \\`d\\` \\|e\\| \\\\'],
    ['[a](https://b.example) :x:', '\\[a\\](https:¦//b.¦example) :¦x:'],
    ['- Ola\n# Jan', '\\- Ola \\# Jan'],
    ['1. Ola 0.5', '1\\. Ola 0.5'],
    ['12. Ola-Jan \n +1', '12\\. Ola-Jan +1'],
  ])('keeps %j as text', (name, content) => {
    expect(written('discord', about(name)).content).toBe(content);
  });
});

describe('a message for Slack', () => {
  it('has the sentence as plain text, and only the link as markup', () => {
    const text = '&lt;!here&gt; @¦ola &amp; *b.¦example*';

    expect(written('slack', about('<!here> @ola & *b.example*'), `${APP}a|b&c/`)).toEqual({
      text: `${text} https://club.example/a%7Cb&amp;c/#/tournaments/7`,
      mrkdwn: false,
      unfurl_links: false,
      blocks: [
        { type: 'section', text: { type: 'plain_text', text, emoji: false } },
        {
          type: 'context',
          elements: [
            {
              type: 'mrkdwn',
              text: '<https://club.example/a%7Cb&amp;c/#/tournaments/7|Open in Fourfold>',
              verbatim: true,
            },
          ],
        },
      ],
    });
  });

  it('has no link without a public URL', () => {
    expect(written('slack', about('Done.'))).toMatchObject({ text: 'Done.', blocks: [{ type: 'section' }] });
  });
});

describe('a message for a chat', () => {
  it.each(['&', '#', '😀'])('is cut to what both take: %s', (character) => {
    const long = about(character.repeat(4000));

    expect(written('discord', long, APP).content.length).toBeLessThanOrEqual(2000);
    expect(written('slack', long, APP).blocks[0].text.text).toMatch(/^[^]{500,2999}…$/);
  });

  it('is not cut at 500 characters', () => {
    expect(written('slack', about('a'.repeat(500))).text).toBe('a'.repeat(500));
  });

  it.each(['game', 'tournament', 'player'])('links to the page of a %s', (kind) => {
    expect(written('slack', about('Done.', `${kind}-a-7`), APP).text).toBe(`Done. ${APP}#/${kind}s/a-7`);
  });

  it('names a game’s players once it has two, and links to the app where an event has no page', () => {
    const told = (green) =>
      written('slack', about('A draw.', 'game-7', { players: { red: { name: 'Ola' }, green } })).text;

    expect([told({ name: 'Ace', bot: true }), told(null)]).toEqual([
      'Ola against Ace [bot]: A draw.',
      'A draw.',
    ]);
    expect(written('slack', about('Key made.', 'key-7'), APP).text).toBe(`Key made. ${APP}`);
  });
});

it('posts the message itself in the standard format', () => {
  expect(written('standard', about('@ola'), APP)).toEqual(about('@ola'));
});
