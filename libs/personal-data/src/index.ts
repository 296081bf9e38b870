export { PERSONAL_DATA_SCHEMA } from './personal-data.module.js';
