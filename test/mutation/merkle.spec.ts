import '../../libs/proofs/src/merkle/checkpoint.spec.js';
import '../../libs/proofs/src/merkle/merkle.spec.js';
