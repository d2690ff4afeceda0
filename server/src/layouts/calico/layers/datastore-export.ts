import type { StringLiteral } from '../../../syntax/go/ast.js';
import { contains } from '../../../base/span.js';
import type { Location } from '../../../workspace/source-file.js';
import { whenAbsent, type Kind, type Layer, type Site } from '../../../layers/layer.js';
import type { Writer } from '../../../layers/writer.js';
import { scopeClaim } from '../claims.js';
import { isClusterScoped, notCrdBacked, without } from '../exemptions.js';
import { callsTo } from '../functions.js';
import { EXPORT } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { backendModel } from './backend-model.js';
import { calicoctl } from './calicoctl.js';
import { clientInterface } from './client-accessors.js';
import { spellingsOf } from '../../../layers/spellings.js';

function listNamed(registry: CalicoRegistry, name: string): (Location & { entries: StringLiteral[] }) | undefined {
  for (const { file } of registry.scan(EXPORT, name, ({ keyword }) => keyword === 'var')) {
    const variable = file.go.declared(name);
    if (variable?.kind !== 'var' || variable.value?.kind !== 'composite') continue;
    const entries = variable.value.elements
      .map(({ key, value }) => key ?? value)
      .filter((entry) => entry.kind === 'string');
    return { file, span: variable.name, entries };
  }
  return undefined;
}

/** Entries are handed to calicoctl, so any of its aliases will do. */
function listSites(registry: CalicoRegistry, name: string): Site[] {
  const list = listNamed(registry, name);
  if (!list) return [];
  const { file, entries } = list;
  const present = entries.map(({ value }) => value);
  return entries.flatMap((span) => {
    const { value } = span;
    const byPlural = registry.kindWithPlural(value.toLowerCase());
    const [byAlias] = (byPlural ? [] : registry.sites(calicoctl)).flatMap((site) =>
      spellingsOf(site, 'singular', 'alias').flatMap((each) =>
        each.value === value ? { ...site, form: each.form } : [],
      ),
    );
    const kind = byPlural ?? byAlias?.kind ?? registry.kindWithPluralNear(value, present);
    const spelling = { form: byAlias?.form ?? 'plural', file, span, value: byPlural ? value.toLowerCase() : value };
    return kind ? [{ kind, file, span, identity: value, spellings: [spelling] }] : [];
  });
}

function writeListed(writer: Writer<CalicoRegistry>): void {
  const { others, registry } = writer;
  const elements = others.flatMap(({ kind, file, span, identity }) => {
    const literals = file.go.find('composite', file.go.sectionAt(span.start) ?? span);
    const element = literals[0]?.elements.find((each) => contains(each, span));
    return element && identity === registry.pluralOf(kind) ? [{ kind, file, span: element }] : [];
  });
  writer.addEntry(elements);
}

/** The export may also name the namespaced resources in a condition. */
function writeNamespaced(writer: Writer<CalicoRegistry>): void {
  writeListed(writer);
  for (const file of writer.registry.sourcesWith(EXPORT, '--all-namespaces')) {
    const match = /if ((\w+) == "\w+"(?: \|\| \2 == "\w+")*) \{\s*\w+\["--all-namespaces"\]/d.exec(file.text);
    const end = match?.indices?.[1]?.[1];
    const test = `${match?.[2]} == "${writer.shape.plural}"`;
    if (end && !match?.[0].includes(test)) writer.replace({ file, span: { start: end, end } }, ` || ${test}`);
  }
}

function isLeftOutOnPurpose(kind: Kind, registry: CalicoRegistry): string | undefined {
  // Older releases have no test that compares the export list with the model.
  const tests = registry.filesIn(EXPORT).filter((file) => file.isTest);
  const coverage = registry.sectionsOf(tests, ({ text }) => text.includes('AllResourcePlurals'));
  if (coverage.length > 0) {
    const calls = coverage.flatMap(({ file, section }) => callsTo(file, section, 'Discard'));
    const isDiscarded = calls.some(
      ({ args: [plural] }) => plural?.kind === 'string' && registry.pluralsOf(kind).includes(plural.value),
    );
    return isDiscarded ? 'The test of the export list leaves it out on purpose.' : undefined;
  }
  if (kind.twin || !registry.has(calicoctl, kind)) return 'calicoctl, which does the export, does not manage it.';
  const isHandled = registry
    .sites(clientInterface, kind)
    .some(({ accessor }) => registry.sourcesWith(EXPORT, `.${accessor}().Get(`).length > 0);
  return isHandled && registry.has(exportDisplayName, kind) ? 'The migration has code of its own for it.' : undefined;
}

export const exportList: Layer<CalicoRegistry> = {
  id: 'calicoctl-migrate',
  title: 'Datastore migration export list',
  directory: EXPORT,
  keyedByPlural: true,
  find: (registry) => listSites(registry, 'allV3Resources'),
  scaffold: writeListed,
  required: {
    severity: 'warning',
    exemptions: [without(() => backendModel), notCrdBacked, isLeftOutOnPurpose],
    gap: whenAbsent((kind, registry) => ({
      problem: "is not in the export list of calicoctl's datastore migration",
      effect: 'its objects are left behind when a cluster migrates from etcd',
      remedy: `Add "${registry.pluralOf(kind)}" to allV3Resources.`,
    })),
  },
};

export const exportDisplayName: Layer<CalicoRegistry> = {
  id: 'calicoctl-migrate-name',
  title: 'Datastore migration display name',
  directory: EXPORT,
  keyedByPlural: true,
  find: (registry) => listSites(registry, 'resourceDisplayMap'),
  scaffold: writeListed,
  required: {
    severity: 'warning',
    exemptions: [without(() => exportList)],
    gap: whenAbsent((kind, registry) => ({
      problem: "has no display name in calicoctl's datastore migration",
      effect: "the migration's messages show an empty name for it",
      remedy: `Add "${registry.pluralOf(kind)}" to resourceDisplayMap.`,
    })),
  },
};

export const exportNamespaces: Layer<CalicoRegistry> = {
  id: 'calicoctl-migrate-namespaces',
  title: 'Datastore migration namespaced list',
  directory: EXPORT,
  keyedByPlural: true,
  find: (registry) =>
    listSites(registry, 'namespacedResources').map((site) => ({
      ...site,
      scopes: [{ ...scopeClaim(site, true), minor: true }],
    })),
  scaffold: writeNamespaced,
  required: {
    severity: 'warning',
    exemptions: [isClusterScoped, without(() => exportList)],
    home: (_kind, registry) => listNamed(registry, 'namespacedResources'),
    gap: whenAbsent((kind, registry) => ({
      problem: "is namespaced but is not in the namespaced list of calicoctl's datastore migration",
      effect: 'the migration looks at its objects in the default namespace only',
      remedy: `Add "${registry.pluralOf(kind)}" to namespacedResources, and wherever the export sets --all-namespaces.`,
    })),
  },
};
