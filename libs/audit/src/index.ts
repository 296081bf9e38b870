export { ProjectionStatusDto } from './admin.dto.js';
export { AuditModule } from './audit.module.js';
