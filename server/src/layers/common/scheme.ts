import { fieldsOf } from '../../api/kind-types.js';
import { hasGenclient, typeMarkers } from '../../api/type-markers.js';
import { nameLocation } from '../../go/package.js';
import { nameOf, typeNameIn, type Call, type Node } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finder, Kind, Layer } from '../layer.js';
import type { Mention } from '../mentions.js';
import type { Scanned } from '../registry.js';
import { crdFile } from './crd-file.js';
import { isLeftWithoutClient } from './generated.js';
import type { GroupRegistry } from './group-registry.js';
import { writeRegistration } from './scaffold/scheme.js';
import { hasScheme, schemeGap, type SchemeSite } from './scheme-entries.js';
import { hasStorage } from './storage.js';
import { hasCrdMarkers, hasDeepCopyMarkers, isPayload } from './type-evidence.js';
import { isUnserved } from './unserved.js';

const REGISTERS = /\.(AddKnownTypes|AddKnownTypeWithName|Register)\(/;

function registeringCalls(registry: GroupRegistry): (Scanned & { call: Call })[] {
  const isInApi = ({ directory }: SourceFile): boolean =>
    registry.kindsIn(registry.project.packages.get(directory)).length > 0;
  const files = new Set([
    ...registry.goWith('AddKnownType'),
    ...registry.goWith('.Register(').filter((file) => isInApi(file) || file.includes('Builder.Register(')),
  ]);
  return registry
    .sectionsOf([...files], ({ text }) => REGISTERS.test(text))
    .flatMap((scanned) =>
      scanned.file.go
        .find('call', scanned.section)
        .filter(({ callee }) => REGISTERS.test(`.${nameOf(callee)}(`))
        .map((call) => ({ ...scanned, call })),
    );
}

/** The objects given one by one, or put anywhere in the package into a slice that is spread into the call. */
function entriesOf(registry: GroupRegistry, file: SourceFile, call: Call): { file: SourceFile; entry: Node }[] {
  return call.args.flatMap((argument) => {
    if (argument.kind !== 'opaque' || !file.text.endsWith('...', argument.end)) return [{ file, entry: argument }];
    const [slice] = file.go.find('name', argument);
    const goPackage = slice && registry.project.packageNamedBy(file, slice);
    if (!slice || !goPackage) return [];
    const files = goPackage.files.filter((each) => each.includes(slice.name));
    return registry
      .sectionsOf(files, ({ text }) => text.includes(slice.name))
      .flatMap(({ file: holder, section }) => {
        const appended = holder.go.find('call', section).filter(({ callee }) => nameOf(callee) === 'append');
        const literals = holder.go.find('composite', section).filter(({ type }) => type?.kind === 'slice');
        const entries = [
          ...appended.flatMap(({ args }) => args.slice(1)),
          ...literals.flatMap(({ elements }) => elements.map(({ value }) => value)),
        ];
        return entries.map((entry) => ({ file: holder, entry }));
      });
  });
}

function mentionIn(registry: GroupRegistry, file: SourceFile, entry: Node): Mention | undefined {
  const name = entry.kind === 'name' ? undefined : typeNameIn(entry);
  // Kubebuilder's first book qualifies the package's own types. The compiler objects to that, and the meaning is plain.
  const isStray = name?.qualifier !== undefined && !registry.project.importOf(file, name.qualifier);
  return registry.mentions.of(file, isStray ? { ...name, qualifier: undefined } : name);
}

/** The Kinds of packages that give AddKnownTypes a variable, as a loop or a helper function does. */
const registeredAtRunTime: Finder<GroupRegistry> = {
  find: (registry) =>
    registeringCalls(registry)
      .filter(
        ({ call }) => nameOf(call.callee) !== 'Register' && call.args.slice(1).some(({ kind }) => kind === 'name'),
      )
      .flatMap(({ file }) => registry.kindsIn(registry.project.packageOf(file)).map((kind) => ({ kind }))),
};

/** Templates and partial views embed the same metadata as a Kind does. */
export function isNoObject({ name, type }: Kind): string | undefined {
  if (type.list || type.origin || hasDeepCopyMarkers(type) || type.package.method(name, 'DeepCopyObject'))
    return undefined;
  const asField = new RegExp(String.raw`^\s+(\w+\s+)?[\w[\]*]*\b${name}\s+\x60`, 'm');
  const isPart = type.package.files.some((file) => file.includes(name) && asField.test(file.text));
  // A Kind that is only half written has not been through the generator yet.
  const isCopiedAsStruct = type.package.method(name, 'DeepCopyInto')?.file.isGenerated && !hasCrdMarkers(type);
  return isPart || isCopiedAsStruct || !type.spec || !/^\p{Lu}/u.test(name)
    ? 'It has no List and no deepcopy marker, so it is not an object of its own.'
    : undefined;
}

/** A version that is kept for its CRD's schema has been through the generators without a scheme of its own. */
export function isSchemaOnly(kind: Kind, registry: GroupRegistry): string | undefined {
  return !hasScheme(kind.type.package) &&
    registry.sites(crdFile, kind).some(({ versions }) => versions.includes(kind.version))
    ? 'Its package has no scheme: it only describes a version of the CRD.'
    : undefined;
}

/** client-gen needs a parent type to hang a subresource's method on, even if the parent is never served. */
function isPlaceholder({ type }: Kind): string | undefined {
  const methods = typeMarkers(type, 'gengo').filter(({ text }) => text.startsWith('+genclient:method='));
  const results = methods.map(({ text }) => /result=(?:[^,]*\.)?(\w+)/.exec(text)?.[1]);
  const fields = fieldsOf(type.declaration).filter(({ embedded }) => !embedded);
  return fields.length > 0 && methods.length > 0 && fields.every((field) => results.includes(nameOf(field.type) ?? ''))
    ? 'It only carries the client method of a subresource.'
    : undefined;
}

/** One Kind may be left out by mistake. All of a package are not, once it has been through the generators. */
function isAmongUnregistered(kind: Kind, registry: GroupRegistry, layer: Layer<GroupRegistry, SchemeSite>): boolean {
  return (
    registry.kindsIn(kind.type.package).length > 1 &&
    !registry.sites(layer).some(({ file }) => kind.type.package.files.includes(file)) &&
    !hasCrdMarkers(kind.type) &&
    !registry.has(crdFile, kind) &&
    !hasStorage(kind, registry) &&
    hasGenclient(kind.type) &&
    isLeftWithoutClient(kind, registry)
  );
}

/** `list` names the place where this layout's Kinds are added. */
export function schemeLayer(list: string): Layer<GroupRegistry, SchemeSite> {
  const layer: Layer<GroupRegistry, SchemeSite> = {
    id: 'api-scheme',
    title: 'Scheme',
    find(registry) {
      const calls = registeringCalls(registry);
      const found = calls.flatMap(({ file, call }) => entriesOf(registry, file, call));
      return [...new Map(found.map((each) => [each.entry, each])).values()].flatMap(({ file, entry }) => {
        const mention = mentionIn(registry, file, entry);
        if (!mention) return [];
        const { kind, span, role } = mention;
        // One type may be added to several schemes, or under several versions, but not twice to one list.
        const call = calls.find((each) => each.call.args.includes(entry))?.call;
        const identity = `${file.path} ${(call ?? file.go.sectionAt(entry.start))?.start} ${role}`;
        return [{ kind, file, span, role, extent: entry, identity }];
      });
    },
    scaffold: writeRegistration,
    takesRounds: true,
    required: {
      severity: 'error',
      exemptions: [
        isUnserved,
        isNoObject,
        isSchemaOnly,
        isPlaceholder,
        isPayload,
        (kind, registry) =>
          registry.sites(registeredAtRunTime, kind).length > 0
            ? 'Its package computes what it registers at run time.'
            : undefined,
        (kind, registry) =>
          isAmongUnregistered(kind, registry, layer)
            ? 'Its package registers no Kind, and it has no CRD, storage or generated client.'
            : undefined,
      ],
      home({ type }) {
        const declared = ['knownTypes', 'addKnownTypes', 'SchemeBuilder'].map((name) => type.package.declared(name));
        return nameLocation(declared.find(Boolean) ?? type);
      },
      gap(kind, sites, registry) {
        const gap = schemeGap(kind, sites, 'its scheme', kind.name, list);
        const isGenerated = gap && kind.type.package.declared('addKnownTypes')?.file.isGenerated;
        return isGenerated
          ? { ...gap, remedy: `Run \`${registry.commandFor(kind.type.file)}\` to generate the register file.` }
          : gap;
      },
    },
  };
  return layer;
}
