import { ensureBuilt, install, isInstalled } from '../scripts/setup.js';

/** These send no load, so they need none of this folder's packages. */
const IN_PROCESS = ['analysis', 'book', 'match', 'perfect', 'solver'];

const WITH_LOAD = [
  'admin',
  'backup',
  'floods',
  'groups',
  'heavy',
  'moves',
  'personal-data',
  'primary',
  'proofs',
  'record',
  'release',
  'streams',
  'tournament',
  'waits',
  'web',
  'year',
];

const NAMES = [...WITH_LOAD, ...IN_PROCESS].sort();

// The name is taken out, since each benchmark reads the arguments for itself.
const [name] = /^[^-]/.test(process.argv[2] ?? '') ? process.argv.splice(2, 1) : ['moves'];
if (!NAMES.includes(name)) {
  console.error(`There is no benchmark named ${name}. The names are: ${NAMES.join(', ')}.`);
  process.exit(2);
}

ensureBuilt({ dev: true });
if (!IN_PROCESS.includes(name) && !isInstalled('bench')) install('bench');
await import(`./${name}.js`);
