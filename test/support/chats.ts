// Answers for `startReceiver` that refuse what Slack's and Discord's incoming webhooks refuse.

export function likeSlack({ message: { text, blocks = [] } }) {
  if (!text && blocks.length === 0) return [400, {}, 'no_text'];
  const texts = blocks.flatMap((block) => block.elements ?? block.text);
  return texts.every((object) => object.text.length > 0 && object.text.length <= 3000)
    ? [200, {}, 'ok']
    : [400, {}, 'invalid_blocks'];
}

export function likeDiscord({ message: { content } }) {
  if (!content) return [400, {}, '{"message": "Cannot send an empty message", "code": 50006}'];
  return content.length > 2000 ? [400, {}, '{"message": "Invalid Form Body", "code": 50035}'] : [204];
}
