export { ComputerModule } from './computer.module.js';
