import type { KindType } from '../../../api/kind-types.js';
import { nameOf, type Case } from '../../../syntax/go/ast.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { whenAbsent, type Layer, type Remark } from '../../../layers/layer.js';
import { slipAt, slipsAmong, type Mention } from '../../../layers/mentions.js';
import type { Scanned } from '../../../layers/registry.js';
import { asEntry } from '../../../layers/writer.js';
import { internalOnly, storageOnly } from '../exemptions.js';
import { CONVERTER } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { storageAdapter } from './storage-adapter.js';

function slipsIn(registry: CalicoRegistry, file: SourceFile, clause: Case, matched: Mention): Remark[] {
  const { kind, span } = matched;
  const adapters = registry.sites(storageAdapter);
  const foreignConverters = file.go.find('composite', clause).flatMap(({ type }) => {
    const owners = adapters
      .filter(({ converter }) => converter !== undefined && converter === nameOf(type))
      .map((adapter) => adapter.kind);
    return type && owners[0] && !owners.includes(kind) ? [slipAt({ file, span: type }, owners[0])] : [];
  });
  // A Kind's twin is another Go type, so a case for the one never matches the other.
  const asserted = file.go
    .find('assertion', clause)
    .flatMap(({ type }) => registry.mentions.of(file, type)?.type ?? []);
  const getsTwin = registry.sites(storageAdapter, kind)[0]?.getsTwin;
  const stored = getsTwin === undefined ? [] : [getsTwin ? kind.twin : kind.type];
  const arriving = [...asserted, ...stored].find(
    (type) => type !== matched.type && [kind.type, kind.twin].includes(type),
  );
  const describe = ({ name, package: { directory } }: KindType): string => `the ${name} of ${directory}`;
  const twinSlips = arriving
    ? [{ file, span, message: `matches ${describe(matched.type)} while storage returns ${describe(arriving)}` }]
    : [];
  return [...slipsAmong(registry.mentions.within(file, clause), kind), ...foreignConverters, ...twinSlips];
}

/** convertToAAPI or, if that is renamed, the function whose type switch hands each Kind to a converter. */
function dispatchers(registry: CalicoRegistry): Scanned[] {
  const named = registry.scan(CONVERTER, 'func convertToAAPI(');
  return named.length > 0
    ? named
    : registry.scan(CONVERTER, '.(type)', ({ receiver, text }) => !receiver && /\bcase \*[^]*Converter\{\}/.test(text));
}

export const converter: Layer<CalicoRegistry> = {
  id: 'apiserver-converter',
  title: 'API server converter',
  step: 15,
  directory: CONVERTER,
  find: (registry) =>
    dispatchers(registry).flatMap(({ file, section }) =>
      file.go
        .find('switch', section)
        .flatMap((statement) => statement.cases)
        .flatMap((clause) =>
          clause.values
            .flatMap((value) => registry.mentions.of(file, value) ?? [])
            .map((matched) => ({
              kind: matched.kind,
              file,
              span: matched.span,
              extent: clause,
              identity: `${matched.type.file.path} ${matched.type.name} ${matched.role}`,
              slips: clause.values.length === 1 ? slipsIn(registry, file, clause, matched) : [],
            })),
        ),
    ),
  scaffold: asEntry,
  required: {
    severity: 'error',
    exemptions: [internalOnly, storageOnly],
    gap: whenAbsent(({ name }) => ({
      problem: "has no case in the API server's converter (convertToAAPI)",
      effect: 'watches of it drop every event',
      remedy: `Add a case for *${name}.`,
    })),
  },
};
