export { PERSONAL_DATA_SCHEMA, PersonalDataModule } from './personal-data.module.js';
