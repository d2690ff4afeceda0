import { whenAbsent, type Layer, type Site } from '../../../layers/layer.js';
import type { Scanned } from '../../../layers/registry.js';
import { entryOf } from '../../../layers/writer.js';
import { booleanOf, type Node } from '../../../syntax/go/ast.js';
import { scopeClaim } from '../claims.js';
import { isClusterScoped } from '../exemptions.js';
import { NAMESPACE } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';

function helpers(registry: CalicoRegistry): Scanned[] {
  const named = registry.scan(NAMESPACE, 'IsNamespaced', ({ name }) => name === 'IsNamespaced');
  if (named.length > 0) return named;
  // Once it is renamed, it is the package's one test of a Kind.
  const tests = registry.scan(NAMESPACE, ' string) bool {', ({ text }) => /^func \w+\([^]*\bKind[A-Z]/.test(text));
  return tests.length === 1 ? tests : [];
}

/** The entries of a list or a set in which the helper looks the Kind up, if that is in its file. */
function lookUpsIn(registry: CalicoRegistry, { file, section }: Scanned): { values: Node[]; namespaced: boolean }[] {
  const variables = file.go.find('name', section).flatMap((name) => {
    const found = registry.project.resolve(file, name);
    return found?.file === file && found.declaration.kind === 'var' ? found.declaration : [];
  });
  const isNegated = /return !/.test(section.text);
  return [section, ...variables]
    .flatMap((within) => file.go.find('composite', within))
    .flatMap(({ elements }) => elements)
    .map(({ key, value }) => ({ values: [key ?? value], namespaced: (booleanOf(value) ?? true) !== isNegated }));
}

export const namespaceHelper: Layer<CalicoRegistry> = {
  id: 'namespace-helper',
  title: 'Namespace helper',
  step: 9,
  directory: NAMESPACE,
  isFound: (registry) => helpers(registry).length > 0,
  find: (registry) =>
    helpers(registry).flatMap(({ file, section }) => {
      const cases = file.go.find('switch', section).flatMap((statement) => statement.cases);
      const tests = [
        ...cases.map((clause) => ({
          values: clause.values,
          namespaced: booleanOf(file.go.find('return', clause)[0]?.values[0]) ?? true,
        })),
        ...file.go
          .find('binary', section)
          .map(({ left, right, operator }) => ({ values: operator === '==' ? [left, right] : [], namespaced: true })),
      ];
      return (tests.length > 0 ? tests : lookUpsIn(registry, { file, section })).flatMap(({ values, namespaced }) =>
        values
          .flatMap((value) => registry.mentions.ofConstant(file, value) ?? [])
          .map((mention) => ({
            kind: mention.kind,
            file,
            span: mention.span,
            scopes: [scopeClaim(mention, namespaced)],
          })),
      );
    }),
  scaffold(writer) {
    const namespaced = writer.others.filter(({ scopes }) => scopes?.[0]?.value === 'Namespaced');
    const isListed = ({ file, span }: Site): boolean =>
      /(,|case)\s*$/.test(file.text.slice(span.start - 20, span.start));
    writer.addEntry(namespaced.filter(isListed).map(entryOf));
  },
  required: {
    severity: 'error',
    exemptions: [isClusterScoped],
    home: (_kind, registry) => helpers(registry).map(({ file, section }) => ({ file, span: section.nameSpan }))[0],
    gap: whenAbsent(({ name }) => ({
      problem: 'is namespaced but is not in IsNamespaced',
      effect: 'its datastore keys leave the namespace out, and objects of one name overwrite each other',
      remedy: `Add Kind${name} to the switch.`,
    })),
  },
};
