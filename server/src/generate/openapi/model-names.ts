// The file that gives each exported struct of a package its `OpenAPIModelName` method.
import { withDependencies } from '../../api/with-dependencies.js';
import { projectOf } from '../../go/project.js';
import { underlying } from '../../go/resolved.js';
import { Types } from '../../go/types.js';
import { listing } from '../../workspace/listing.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { declarationsIn, sortedByType, withDeclarations } from '../go/declarations.js';
import { packageCommentsOf } from './comments.js';
import { fullName, partsOf } from './definition.js';
import type { Entries } from './entries.js';
import { isForeignStruct } from './foreign.js';
import type { GeneratedFile } from './output.js';
import { definedTypesOf } from './package-types.js';
import { GAP, isExported, quoted } from './print.js';

const METHOD = 'OpenAPIModelName';

export const modelNameFilesOf = listing(
  (file) => file.isGo && /model_?name[^/]*$/.test(file.path) && file.isGenerated && file.includes(`) ${METHOD}()`),
);

/** A method's key in the file is `Type.Method`, and a type's among the entries is `.Type`. */
function methodKeyOf(type: string): string {
  return `${partsOf(type).name}.${METHOD}`;
}

function committed(text: string): Entries {
  return new Map(declarationsIn(text).map(({ key, text: code }) => [fullName('', key.split('.')[0] ?? ''), code]));
}

function derived(snapshot: Snapshot, file: SourceFile): Entries {
  const project = projectOf(snapshot);
  const goPackage = project.packageOf(file);
  const [prefix] = packageCommentsOf(goPackage).values('k8s:openapi-model-package');
  const types = new Types(withDependencies(project, file), 'generator');
  const entries = new Map<string, string>();
  for (const type of definedTypesOf(goPackage)) {
    const { name } = type.declaration.name;
    const actual = type.declaration.type.kind === 'struct' ? undefined : underlying(types.named(type));
    const foreign = actual?.kind === 'unknown' ? fullName(actual.importPath, actual.name ?? '') : undefined;
    const isStruct = foreign ? isForeignStruct(foreign) : !actual || actual.kind === 'struct';
    if (!isExported(name) || isStruct === false) continue;
    const unknown = isStruct ? !prefix && 'a model package that doc.go does not name' : `the type ${foreign}`;
    const lines = [
      `// ${METHOD} returns the OpenAPI model name for this type.`,
      `func (in ${name}) ${METHOD}() string {`,
      unknown ? GAP + unknown : `\treturn ${quoted(`${prefix}.${name}`)}`,
      '}',
    ];
    entries.set(fullName('', name), lines.join('\n'));
  }
  return entries;
}

export function modelNamesFile(snapshot: Snapshot, file: SourceFile): GeneratedFile {
  const goPackage = projectOf(snapshot).packageOf(file);
  return {
    file,
    packages: [goPackage],
    whyIrregular: (text) =>
      /^(?:func (?!\(in \S+\) OpenAPIModelName\()|var |const |type )/m.test(text)
        ? 'it has more than model names'
        : undefined,
    committed,
    sorted: sortedByType,
    derived: (each) => derived(each, file),
    changed(text, changes) {
      const order = [...new Set([...committed(text).keys(), ...changes.keys()])].sort().map(methodKeyOf);
      return withDeclarations(text, new Map([...changes].map(([type, code]) => [methodKeyOf(type), code])), order);
    },
    declarationOf: (type) => goPackage.type(partsOf(type).name),
  };
}
