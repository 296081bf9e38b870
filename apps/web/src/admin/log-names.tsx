import type { VNode } from 'preact';
import { type AdminClient, isProblem } from '#client';
import { ID_PATTERN } from '#contract';
import { PlayerLink } from '../ui/words.js';
import { Actor } from './actor.js';
import { keyholder } from './admin.js';
import { useKeys } from './keys/use-keys.js';
import { useAccount } from './player-by-id.js';

// The log has only ids, and people know names.

interface NamedKey {
  readonly id: string;
  readonly name: string;
}

const OF_PLAYER = new RegExp(`^(?:player-)?(${ID_PATTERN})$`);

/** What the service takes as it is, and what goes before an id. */
const FILTERS = {
  stream: {
    literal: new RegExp(`${ID_PATTERN}|^(lobby-\\d|note-\\d|receipt-)`, 'i'),
    player: 'player-',
    key: 'key-',
  },
  actor: { literal: new RegExp(`${ID_PATTERN}|^(admin|system)$`, 'i'), player: '', key: 'admin:' },
};

/** Only an admin may list the keys. Other roles know the name of their own. */
export function useKnownKeys(): NamedKey[] {
  const known = [...(useKeys().value ?? []), keyholder.value];
  return known.flatMap((key) => (key?.id && key.name ? { id: key.id, name: key.name } : []));
}

/** A stream or an actor. */
export function LogName({ text }: { text: string }): VNode {
  const key = useKnownKeys().find(({ id }) => text === `admin:${id}` || text === `key-${id}`);
  const playerId = OF_PLAYER.exec(text)?.[1];
  if (key) return <Actor actor={`admin:${key.id}`} actorName={key.name} />;
  if (playerId) return <Player id={playerId} text={text} />;
  return text.startsWith('game-') ? (
    <a href={`#/admin/games/${text.slice(5)}`}>
      <Shortened text={text} />
    </a>
  ) : (
    <Shortened text={text} />
  );
}

function Player({ id, text }: { id: string; text: string }): VNode {
  const { value, isChanging } = useAccount(id);
  return value && !isChanging ? <PlayerLink player={value} /> : <Shortened text={text} />;
}

/** Ids begin with the time, so it is their ends that differ. */
function Shortened({ text }: { text: string }): VNode {
  return <code>{text.replace(/[0-9a-f-]{28}([0-9a-f]{8})$/, '…$1')}</code>;
}

/** A filter as the service takes it. A name is a player's before it is a key's, unless it follows `key:`. */
export async function withIdForName(
  client: AdminClient,
  keys: readonly NamedKey[],
  filter: keyof typeof FILTERS,
  typed = '',
): Promise<string | undefined> {
  const [text, forms] = [typed.trim(), FILTERS[filter]];
  if (!text || forms.literal.test(text)) return text || undefined;

  const keyName = text.replace(/^key:\s*/i, '');
  const key = keys.find(({ name }) => name.toLowerCase() === keyName.toLowerCase());
  if (key && keyName !== text) return forms.key + key.id;
  try {
    return forms.player + (await client.player(text)).id;
  } catch (error) {
    if (key && isProblem(error, 'player-not-found')) return forms.key + key.id;
    throw error;
  }
}
