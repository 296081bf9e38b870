import { Controller, Delete, Param } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import { EventStore, type Place, Repository, StoredEvents, Texts } from '#event-store';
import { CurrentCaller, Endpoint, NUMBER_CURSOR, Route } from '#http';
import type { Caller } from '#principal';
import { eraseNote, NOTE, type NoteErased } from '../note.aggregate.js';

export class EraseNote extends Command<void> {
  constructor(
    readonly caller: Caller,
    readonly position: string,
  ) {
    super();
  }
}

@CommandHandler(EraseNote)
export class EraseNoteHandler implements ICommandHandler<EraseNote> {
  private readonly notes: Repository<Place, NoteErased>;

  constructor(
    store: EventStore,
    private readonly log: StoredEvents,
    private readonly texts: Texts,
  ) {
    this.notes = new Repository(NOTE, store);
  }

  async execute({ caller, position: typed }: EraseNote): Promise<void> {
    const position = NUMBER_CURSOR.test(typed) ? Number(typed) : 0;
    const [event] = await this.log.search({ after: position - 1, limit: 1 });
    const noted =
      event?.position === position && event.version > 1 && (await this.texts.read([event]))[0]
        ? event
        : undefined;

    await this.notes.execute(String(position), caller, { command: 'EraseNote' }, (erased) => ({
      events: eraseNote(erased, noted),
      rows: noted && [this.texts.eraseWithCopies(noted)],
    }));
  }
}

@Controller()
export class EraseNoteRoute extends Route {
  @Delete('v1/admin/notes/:position')
  @ApiParam({ name: 'position', description: 'That of the event which has the note, as the audit gives it.' })
  @Endpoint({
    summary: 'Erase a note',
    access: 'admin',
    status: 204,
    reply: { description: 'It is gone for good, from every event of the request that wrote it.' },
    problems: ['not-found', 'idempotency-key-reused'],
  })
  eraseNote(@CurrentCaller() caller: Caller, @Param('position') position: string): Promise<void> {
    return this.commands.execute(new EraseNote(caller, position.trim()));
  }
}
