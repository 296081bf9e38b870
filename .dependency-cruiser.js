import { readdirSync } from 'node:fs';

/** No framework, no SQL and no Node: these also run in a browser or a worker. */
const PURE = ['rules', 'solver', 'contract', 'client', 'principal', 'sheets', 'contest'];
const PLATFORM = ['event-store', 'access', 'proofs', 'uptime', 'http', 'database'];
const FEATURES = readdirSync('libs').filter((name) => ![...PURE, ...PLATFORM].includes(name));

/** A library imports from its own tier and those below. */
const TIERS = [PURE, PLATFORM, FEATURES].map((names) => names.map((name) => `libs/${name}`));

/** The others import only what is listed. All but the server reach the features over HTTP. */
const PROGRAMS = {
  'apps/server': TIERS.flat(),
  'apps/cli': [
    'libs/client',
    'libs/contest',
    'libs/contract',
    'libs/rules',
    'libs/sheets',
    'libs/solver',
    'apps/server',
  ],
  'apps/web': ['libs/client', 'libs/contract', 'libs/rules', 'libs/sheets'],
};

const onlyImports = (part, others) => ({
  name: `layer-${part.replace('/', '-')}`,
  from: { path: `^${part}/` },
  to: {
    path: '^(apps|libs)/',
    pathNot: [`^${part}/`, ...others.map((other) => `^${other}/src/index\\.ts$`)],
  },
});

const PURE_CODE = `^libs/(${PURE.join('|')}|[^/]+/src/domain)/`;

const rules = [
  ...TIERS.flatMap((tier, index) => tier.map((part) => onlyImports(part, TIERS.slice(0, index + 1).flat()))),
  ...Object.entries(PROGRAMS).map(([part, others]) => onlyImports(part, others)),
  {
    name: 'part-without-a-layer',
    from: { pathNot: ['libs', ...Object.keys(PROGRAMS)].map((part) => `^${part}/`) },
    to: {},
  },
  {
    name: 'pure',
    comment: 'No framework, no SQL and no Node in the rules, the domain, or what runs in a browser.',
    from: { path: PURE_CODE },
    to: {
      pathNot: [
        PURE_CODE,
        'node_modules/(eventsource-parser|edmonds-blossom-fixed|csv-parse|csv-stringify|ipaddr\\.js|@exodus/bytes|fflate|read-excel-file|temporal-polyfill)/',
      ],
    },
  },
  {
    name: 'audit-names-no-game',
    comment: 'It finds aggregates and projections in their registries. Players are a part of the export.',
    from: { path: '^libs/audit/' },
    to: {
      path: FEATURES.filter((name) => !['audit', 'players'].includes(name)).map((name) => `^libs/${name}/`),
    },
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
    comment: 'The web app is shipped as a bundle.',
    from: { pathNot: '^apps/web/' },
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
