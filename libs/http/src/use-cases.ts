import { Injectable, type Provider, type Type } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { readdirSync } from 'node:fs';

/** The base of a use case's controller. */
@Injectable()
export abstract class Route {
  constructor(
    protected readonly commands: CommandBus,
    protected readonly queries: QueryBus,
  ) {}
}

/** Each file in `use-cases/`, beside a module, gives it the classes that it exports as `...Route` and `...Handler`. */
export async function useCasesBeside(
  moduleUrl: string,
): Promise<{ controllers: Type[]; providers: Provider[] }> {
  const folder = new URL('use-cases/', moduleUrl);
  const exported: [string, Type][] = [];
  for (const file of readdirSync(folder)
    .filter((name) => /^[\w-]+\.[jt]s$/.test(name))
    .sort()) {
    exported.push(...Object.entries((await import(new URL(file, folder).href)) as Record<string, Type>));
  }
  const named = (ending: string): Type[] =>
    exported.filter(([name]) => name.endsWith(ending)).map(([, type]) => type);
  return { controllers: named('Route'), providers: named('Handler') };
}
