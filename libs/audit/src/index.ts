export { AuditModule } from './audit.module.js';
export { CannotImport } from './export/cannot-import.js';
export { type Imported, Importer } from './export/importer.js';
