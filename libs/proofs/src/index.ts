export { BadProof, checkProof, checkSameLog } from './check-proof.js';
export { readCheckpoint } from './merkle/checkpoint.js';
export type { TreeHead } from './merkle/merkle.js';
export { readSigner, readVerifier, type Signer } from './merkle/signed-note.js';
export { type ProofSettings, PROOFS_SCHEMA, ProofsModule } from './proofs.module.js';
export { Prover } from './prover.js';
export { TileTable } from './tile-table.js';
export { TreeCheck } from './tree-check.js';
