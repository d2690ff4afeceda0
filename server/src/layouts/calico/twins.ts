import type { KindType } from '../../api/kind-types.js';
import { fieldValue, typeNameIn, type Node } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { RESOURCE_CLIENTS, STORAGE } from './paths.js';
import type { CalicoRegistry } from './registry.js';

/** Struct literals that put an API name and an internal name side by side. */
const PAIRINGS = [
  { directory: RESOURCE_CLIENTS, apiField: 'kind', internalField: 'k8sResourceType' },
  { directory: STORAGE, apiField: 'aapiType', internalField: 'libCalicoType' },
];

/** Maps each API type to the internal type that stands for it in storage, where there is one. */
export function pairTwins(registry: CalicoRegistry): Map<KindType, KindType> {
  const { api, internal } = registry.parts;
  const twins = new Map<KindType, KindType>();
  for (const twin of internal.flatMap((each) => each.kindTypes)) {
    const type =
      api.kindTypes.find(({ name }) => name === twin.name) ??
      pairedInCode(registry, twin) ??
      api.kindTypes.find(({ name }) => name.startsWith(twin.name) && /^[a-z]+$/.test(name.slice(twin.name.length)));
    if (type && (type.name === twin.name || !twins.has(type))) twins.set(type, twin);
  }
  return twins;
}

function pairedInCode(registry: CalicoRegistry, twin: KindType): KindType | undefined {
  const refersTo = (file: SourceFile, node: Node | undefined, type: KindType): boolean => {
    const name = typeNameIn(node);
    return (
      name?.name.replace(/^Kind/, '') === type.name && registry.project.packageNamedBy(file, name) === type.package
    );
  };
  for (const { directory, apiField, internalField } of PAIRINGS) {
    for (const { file, section } of registry.scan(directory, internalField, ({ text }) => text.includes(twin.name))) {
      const literal = file.go
        .find('composite', section)
        .find((each) => refersTo(file, fieldValue(each, internalField), twin));
      const type =
        literal && registry.parts.api.kindTypes.find((each) => refersTo(file, fieldValue(literal, apiField), each));
      if (type) return type;
    }
  }
  return undefined;
}
