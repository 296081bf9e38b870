import { idOf, isInCategory, type StoredEvent } from '#event-store';
import { type LoggedPlayer, PLAYER, STATUS_AFTER } from '#players';

/** Finds the players whom the log has registered, and who have no row. It is given the events first. */
export class RowCheck {
  private readonly withoutRow = new Map<string, LoggedPlayer>();

  get missing(): LoggedPlayer[] {
    return [...this.withoutRow.values()];
  }

  get fault(): string | undefined {
    const { size } = this.withoutRow;
    if (size === 0) return undefined;
    const who =
      size === 1 ? '1 registered player has' : `${size.toLocaleString('en')} registered players have`;
    return `${who} no row, and so no name and no token.`;
  }

  takeEvent({ stream, type, at }: StoredEvent): void {
    const status = isInCategory(stream, PLAYER.category) && STATUS_AFTER[type as keyof typeof STATUS_AFTER];
    if (!status) return;
    const id = idOf(PLAYER, stream);
    this.withoutRow.set(id, { id, status, registeredAt: this.withoutRow.get(id)?.registeredAt ?? at });
  }

  takeRow({ id }: { id: string }): void {
    this.withoutRow.delete(id);
  }
}
