import { closest } from 'fastest-levenshtein';
import { whenAbsent, type Kind, type Layer, type Site, type Spelling } from '../../../layers/layer.js';
import { mostMentioned, slipsAmong } from '../../../layers/mentions.js';
import { spelled } from '../../../layers/spellings.js';
import type { Patch, Shape, Writer } from '../../../layers/writer.js';
import type { Call, StringLiteral } from '../../../syntax/go/ast.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { namespacedFlag } from '../claims.js';
import { internalOnly, storageOnly } from '../exemptions.js';
import { registrarName, scanCalls } from '../functions.js';
import { CALICOCTL } from '../paths.js';
import type { CalicoRegistry } from '../registry.js';
import { storageAdapter } from './storage-adapter.js';

interface ManagerSite extends Site {
  readonly call: Call;
}

/** Any alias may be the plural, so the one that comes closest is taken to be meant as it. */
function spellingsAmong(
  registry: CalicoRegistry,
  kind: Kind,
  file: SourceFile,
  aliases: readonly StringLiteral[],
): Spelling[] {
  const plural = registry.pluralOf(kind);
  const others = aliases.filter(({ value }) => value === plural || value !== kind.name.toLowerCase());
  const candidates = others.length > 0 ? others : aliases;
  const value = closest(
    plural,
    candidates.map((alias) => alias.value),
  );
  return aliases.flatMap((alias) => [
    ...(alias.value === value ? [{ ...spelled('plural', file, alias), of: kind.name, minor: true }] : []),
    ...(alias.value === plural
      ? []
      : [spelled(alias.value === kind.name.toLowerCase() ? 'singular' : 'alias', file, alias)]),
  ]);
}

function isInternalState(kind: Kind, registry: CalicoRegistry): string | undefined {
  const isReadOnly = kind.twin && registry.sites(storageAdapter, kind).every((adapter) => adapter.readOnly);
  return isReadOnly
    ? 'It is a read-only view of internal state: it has a twin, and the API server never creates one.'
    : undefined;
}

/** The model's aliases and columns are its own. */
function namesAndColumns({ call }: ManagerSite, { name, plural, scope, shortNames }: Shape): Patch[] {
  const aliases = [name.toLowerCase(), plural, ...shortNames].map((alias) => `"${alias}"`);
  const fields = scope === 'Namespaced' ? ['Name', 'Namespace'] : ['Name'];
  const columns = fields.map((field) => `\t\t\t"${field.toUpperCase()}": "{{.ObjectMeta.${field}}}",\n`);
  const texts = [
    `[]string{${aliases.join(', ')}}`,
    '[]string{"NAME"}',
    '[]string{"NAME"}',
    `map[string]string{\n${columns.join('')}\t\t}`,
  ];
  return call.args.slice(3, 7).map((span, index) => ({ span, newText: texts[index] ?? '' }));
}

/** Some managers call a List constructor of the API package, which few Kinds have. A copy needs one of the Kind's own. */
function writeManager(writer: Writer<CalicoRegistry, ManagerSite>): void {
  const { kind, registry, shape, others } = writer;
  const isBorrowing = (site: ManagerSite): boolean => site.file.includes(`.New${site.kind.name}List(`);
  const local = `new${kind.name}List`;
  const hasLocal = others.some(({ file }) => registry.project.packageOf(file).declared(local));
  const canBorrow = hasLocal || kind.type.package.declared(`New${kind.name}List`) !== undefined;
  const patches = (model: ManagerSite): Patch[] => [
    ...(hasLocal ? model.call.args.slice(1, 2).map((span) => ({ span, newText: `${local}()` })) : []),
    ...namesAndColumns(model, shape),
  ];
  writer.addFile(
    others.filter((site) => canBorrow || !isBorrowing(site)),
    patches,
  );
}

function registrarOf(registry: CalicoRegistry): string {
  return registrarName(registry, CALICOCTL, 'registerResource', /^\t(\w+)\(\s*\w+\.New\w+\(\),\s*[\w.]+List\(\),/gm);
}

export const calicoctl: Layer<CalicoRegistry, ManagerSite> = {
  id: 'calicoctl',
  title: 'calicoctl resource manager',
  step: 18,
  directory: CALICOCTL,
  own: 'file',
  keyedByPlural: true,
  find: (registry) =>
    scanCalls(registry, CALICOCTL, registrarOf(registry)).flatMap(({ file, call }) => {
      const [, list, namespaced, names] = call.args;
      const listConstructor = list?.kind === 'call' ? registry.project.resolve(file, list.callee) : undefined;
      const mentions = [
        ...registry.mentions.within(file, call),
        ...(listConstructor?.file.directory === file.directory
          ? registry.mentions.within(listConstructor.file, listConstructor.declaration)
          : []),
      ];
      const kind = mostMentioned(mentions);
      if (!kind) return [];
      const literals = names ? file.go.find('string', names) : [];
      const claims = {
        spellings: spellingsAmong(registry, kind, file, literals),
        scopes: namespacedFlag(file, namespaced),
        slips: slipsAmong(mentions, kind),
      };
      return [
        {
          ...claims,
          kind,
          file,
          span: call.callee,
          extent: { start: call.start, end: (names ?? call.callee).end },
          call,
          identity: kind.name,
        },
      ];
    }),
  scaffold: writeManager,
  required: {
    severity: 'warning',
    exemptions: [internalOnly, storageOnly, isInternalState],
    gap: whenAbsent(({ name }, registry) => ({
      problem: 'has no calicoctl resource manager',
      effect: 'calicoctl cannot get, create or delete it',
      remedy: `Call ${registrarOf(registry)} in ${registry.pathOf(CALICOCTL)}/${name.toLowerCase()}.go.`,
    })),
  },
};
