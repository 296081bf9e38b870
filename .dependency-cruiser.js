/** What each part imports directly. It may also import whatever those reach. */
const LAYERS = {
  'libs/rules': [],
  'libs/contract': [],
  'libs/database': [],
  'libs/solver': ['libs/rules'],
  'libs/client': ['libs/contract'],
  'libs/http': ['libs/contract'],
  'libs/event-store': ['libs/database'],
  'libs/players': ['libs/event-store', 'libs/http'],
  'libs/games': ['libs/players', 'libs/rules'],
  'libs/rankings': ['libs/games'],
  'libs/computer': ['libs/games', 'libs/solver'],
  'libs/audit': ['libs/games'],
  'apps/server': ['libs/rankings', 'libs/computer', 'libs/audit'],
};

/** Programs import only what is listed: they reach the features over HTTP. */
const PROGRAMS = {
  'apps/cli': ['libs/client', 'libs/contract', 'libs/rules', 'libs/solver', 'apps/server'],
  'apps/web': ['libs/client', 'libs/contract', 'libs/rules'],
  'apps/referee': ['libs/client', 'apps/server'],
};

const reach = (part) => LAYERS[part].flatMap((lower) => [lower, ...reach(lower)]);

const onlyImports = (part, others) => ({
  name: `layer-${part.replace('/', '-')}`,
  from: { path: `^${part}/` },
  to: {
    path: '^(apps|libs)/',
    pathNot: [`^${part}/`, ...others.map((other) => `^${other}/src/index\\.ts$`)],
  },
});

const rules = [
  ...Object.keys(LAYERS).map((part) => onlyImports(part, reach(part))),
  ...Object.entries(PROGRAMS).map(([part, others]) => onlyImports(part, others)),
  {
    name: 'part-without-a-layer',
    from: { pathNot: Object.keys({ ...LAYERS, ...PROGRAMS }).map((part) => `^${part}/`) },
    to: {},
  },
  {
    name: 'pure',
    comment: 'No framework, no SQL and no Node in the rules, the domain, or what runs in a browser.',
    from: { path: '^libs/(rules|solver|contract|client|games/src/domain)/' },
    to: { pathNot: '^libs/(rules|solver|contract|client|games/src/domain)/' },
  },
  {
    name: 'server-loaded-only-when-needed',
    from: { path: '^apps/cli/' },
    to: { path: '^apps/server/', dynamic: false, dependencyTypesNot: ['type-only'] },
  },
  { name: 'no-cycle', from: {}, to: { circular: true } },
  { name: 'no-unresolved', from: {}, to: { couldNotResolve: true } },
  {
    name: 'no-development-dependency',
    comment: 'The referee is not shipped, and the web app is shipped as a bundle.',
    from: { pathNot: '^apps/(referee|web)/' },
    to: { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only'] },
  },
];

export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    exclude: '\\.spec\\.ts$',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['fourfold-source', 'import', 'node', 'default'],
    },
  },
};
