import { type DynamicModule, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { LogTree } from './log-tree.js';
import type { Signer } from './merkle/signed-note.js';
import { CreateTiles1798156822000 } from './migrations/1798156822000-create-tiles.js';
import { Prover, SIGNER } from './prover.js';
import { TileTable } from './tile-table.js';

export const PROOFS_SCHEMA: Schema = { migrations: [CreateTiles1798156822000] };

export interface ProofSettings {
  /** With none, nothing is signed. */
  readonly signer?: Signer;
}

@Module({ providers: [LogTree, Prover, TileTable], exports: [Prover, TileTable] })
export class ProofsModule {
  static async forRoot({ signer }: ProofSettings): Promise<DynamicModule> {
    const { controllers, providers } = await useCasesBeside(import.meta.url);
    return {
      module: ProofsModule,
      global: true,
      controllers,
      providers: [...providers, { provide: SIGNER, useValue: signer ?? null }],
    };
  }
}
