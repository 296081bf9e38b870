import { type DynamicModule, Module } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Database } from './database.js';

@Module({})
export class DatabaseModule {
  /**
   * Takes an open database, which whoever opened it closes after the application. Not through `TypeOrmModule.forRoot`, which
   * would close it while other modules are still at work.
   */
  static forRoot(database: Database): DynamicModule {
    return {
      module: DatabaseModule,
      global: true,
      providers: [
        { provide: Database, useValue: database },
        { provide: DataSource, useValue: database.dataSource },
      ],
      exports: [Database, DataSource],
    };
  }
}
