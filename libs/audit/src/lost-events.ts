import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { Credentials, KeyRepository } from '#access';
import { Projections, Reactors, Texts } from '#event-store';
import { ErasePlayer, PlayerArchive, ReinstatePlayer, SuspendPlayer, UnmergePlayer } from '#players';
import type { Principal } from '#principal';
import { TileTable } from '#proofs';

const COMMAND_FOR = { active: ReinstatePlayer, suspended: SuspendPlayer, erased: ErasePlayer };

/** For an admin who has no backup, and goes on with a log that has lost events. */
@Injectable()
export class LostEvents {
  constructor(
    private readonly commands: CommandBus,
    private readonly projections: Projections,
    private readonly reactors: Reactors,
    private readonly players: PlayerArchive,
    private readonly texts: Texts,
    private readonly credentials: Credentials,
    private readonly keys: KeyRepository,
    private readonly tiles: TileTable,
  ) {}

  /** If there are any, it clears away what they have left beside the log. The projections are left to their rebuilds. */
  async giveUp(by: Principal): Promise<void> {
    const checkpoints = [...(await this.projections.checkpoints()), ...(await this.reactors.checkpoints())];
    if (!checkpoints.some(({ isLost }) => isLost)) return;

    await this.tiles.clear();
    for (const id of await this.keys.lostRevocations())
      await this.keys.revoke(id, { by, requestId: uuidv7() });
    for (const table of [this.texts, this.credentials]) await table.deleteOrphans();
    // First, so that a lost erasure does not take with it an account that had been parted from the erased one.
    for (const { id, logged } of await this.players.mergeMismatches())
      if (logged) await this.commands.execute(new UnmergePlayer({ playerId: id, by, requestId: uuidv7() }));
    await this.players.restoreMerges();
    for (const { id, stored, logged } of await this.players.mismatches()) {
      if (!logged) await this.players.deleteRow(id);
      // The row has the later word, so that nobody is let back in.
      else if (stored && logged !== 'erased')
        await this.commands.execute(new COMMAND_FOR[stored]({ playerId: id, by, requestId: uuidv7() }));
    }
    await this.reactors.rewindLost();
  }
}
