export { ComputerModule } from './computer.module.js';
export { SearchPool } from './search-pool.js';
export { SolverQueue } from './solver-queue.js';
