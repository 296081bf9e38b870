export { AuditModule } from './audit.module.js';
export { CannotImport } from './export/cannot-import.js';
export { type Imported, Importer } from './export/importer.js';
export { Exporter, StoreDamaged } from './export/exporter.js';
export { readHeader } from './export/read-header.js';
export { EraseNote } from './use-cases/erase-note.js';
