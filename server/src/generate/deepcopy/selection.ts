// Which types of a package get deepcopy functions, by their markers.
import { PACKAGE } from '../../api/attachment.js';
import { markersIn, type Marker } from '../../api/markers.js';
import { typeMarkers } from '../../api/type-markers.js';
import type { DeclaredType, GoPackage } from '../../go/package.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Dialect } from './dialect.js';

const RUNTIME_OBJECT = 'k8s.io/apimachinery/pkg/runtime.Object';
const READERS = { 'deepcopy-gen': 'gengo', 'controller-gen': 'controllerGen' } as const;

export interface Selected extends DeclaredType {
  /** Those for which it gets a method such as `DeepCopyObject`, as `import/path.Name`. */
  readonly interfaces: readonly string[];
  /** Those methods have a value as their receiver. */
  readonly byValue: boolean;
}

/** A marker without a value has the value `true`. */
function valuesOf(markers: readonly Marker[], name: string): string[] {
  return markers.flatMap(({ text }) => {
    const [, key, value = 'true'] = /^\+([^=\s]*[^=\s:])(?::?="?([^"\s]*))?/.exec(text) ?? [];
    return key === name ? value : [];
  });
}

export function mayAskForDeepCopy(file: SourceFile): boolean {
  return file.includes('+k8s:deepcopy-gen') || file.includes('+kubebuilder:object:');
}

function selectsAll(files: readonly SourceFile[], dialect: Dialect): boolean {
  const markers = files
    .filter((file) => file.includes('deepcopy-gen=package') || file.includes('object:generate'))
    .flatMap((file) => markersIn(file).all)
    .filter(({ attachment }) => attachment[READERS[dialect]] === PACKAGE);
  const [own] = dialect === 'controller-gen' ? valuesOf(markers, 'kubebuilder:object:generate') : [];
  return own ? own === 'true' : valuesOf(markers, 'k8s:deepcopy-gen').some((value) => /^package\b/.test(value));
}

/** In source order. Some get no functions all the same, because of what they are defined as. */
export function selectedIn(goPackage: GoPackage, dialect: Dialect): Selected[] {
  const files = goPackage.generatorFiles;
  const all = selectsAll(files, dialect);
  return (all ? files : files.filter(mayAskForDeepCopy)).flatMap((file) =>
    file.go.types.flatMap((declaration) => {
      if (declaration.alias || !/^\p{Lu}/u.test(declaration.name.name)) return [];
      const markers = mayAskForDeepCopy(file) ? typeMarkers({ file, declaration }, READERS[dialect]) : [];
      const values = (name: string): string[] => valuesOf(markers, name);
      const listed = values('k8s:deepcopy-gen:interfaces').flatMap((value) => value.split(','));
      if (dialect === 'deepcopy-gen') {
        const isSelected = (values('k8s:deepcopy-gen')[0] ?? String(all)) === 'true';
        const byValue = values('k8s:deepcopy-gen:nonpointer-interfaces')[0] === 'true';
        return isSelected ? { file, declaration, interfaces: [...new Set(listed)].sort(), byValue } : [];
      }
      const isObject = (values('kubebuilder:object:root')[0] ?? String(listed.includes(RUNTIME_OBJECT))) === 'true';
      const [stated = String(all || isObject)] = [
        ...values('kubebuilder:object:generate'),
        ...values('k8s:deepcopy-gen'),
      ];
      return stated === 'true'
        ? { file, declaration, interfaces: isObject ? [RUNTIME_OBJECT] : [], byValue: false }
        : [];
    }),
  );
}
