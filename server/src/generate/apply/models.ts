// Where the schema in internal.go comes from when applyconfiguration-gen is given the OpenAPI definitions.
import { memoize } from '../../base/memoize.js';
import { packageCommentsOf } from '../openapi/comments.js';
import { partsOf, type Definition } from '../openapi/definition.js';
import { definitionFilesOf, definitionsOf } from '../openapi/definitions.js';
import type { Selection } from './selection.js';
import { META, Uncertain } from './tree.js';

/** Types are named `import/path.Name`. */
export interface Models {
  /** That of a type's entry. */
  readonly nameOf: (type: string) => string;
  isInWorkspace(type: string): boolean;
  /** Throws `Uncertain` where there is none. */
  definitionOf(type: string): Definition;
}

/** What the methods of apimachinery's own types return. */
export const TIMES = new Map<string, Definition>([
  [`${META}.Time`, { type: 'string', format: 'date-time' }],
  [`${META}.MicroTime`, { type: 'string', format: 'date-time' }],
  [`${META}.Duration`, { type: 'string' }],
]);

function reversed(name: string): string {
  return name.split('.').reverse().join('.');
}

/** `k8s.io/api/core/v1.Pod` gives `io.k8s.api.core.v1.Pod`. */
export function friendlyName(type: string): string {
  const [host = '', ...rest] = type.split('/');
  return [reversed(host), ...rest].join('.');
}

/** The OpenAPI file is today's, and the types are those of the selection. `known` are the committed entries' names. */
export function openApiModels(today: Selection, selection: Selection, known: readonly string[]): Models {
  const { snapshot } = today.project;
  const file = definitionFilesOf(snapshot).find((each) =>
    today.tree.targets.every(({ apiPath }) => definitionsOf(snapshot, each).packages.has(apiPath)),
  );
  if (!file) throw new Uncertain('no generated OpenAPI file has the definitions of its Kinds');
  const definitions = definitionsOf(selection.project.snapshot, file);

  // A repository's own program names the entries, so the committed ones show how. Some reverse a model's name.
  const reversesModelNames = known.includes(reversed(friendlyName(`${META}.ObjectMeta`)));
  const namerOf = memoize((importPath: string): ((name: string) => string) => {
    const goPackage = definitions.packages.get(importPath);
    const hasModelNames = definitions.committed.packages.get(importPath)?.hasModelNames ?? false;
    const stated = goPackage && hasModelNames ? packageCommentsOf(goPackage).values('k8s:openapi-model-package') : [];
    const namers = [...stated, friendlyName(importPath)].flatMap((prefix) => [
      (name: string) => `${prefix}.${name}`,
      (name: string) => reversed(`${prefix}.${name}`),
    ]);
    const shown = namers.find((namer) => {
      const [before = '', after = ''] = namer('\0').split('\0');
      return known.some((name) => name.startsWith(before) && name.endsWith(after));
    });
    const isUsual = importPath.startsWith('k8s.io/') || stated.length > 0 || !hasModelNames;
    const namer = shown ?? (isUsual && namers[Number(reversesModelNames && hasModelNames)]);
    if (!namer) throw new Uncertain(`no entry shows how those of ${importPath} are named`);
    return namer;
  });

  return {
    nameOf: (type) => namerOf(partsOf(type).importPath)(partsOf(type).name),
    isInWorkspace: (type) => definitions.packages.has(partsOf(type).importPath),
    definitionOf(type) {
      const definition = TIMES.get(type) ?? definitions.of(type);
      if (!definition) throw new Uncertain(`${file.path} has no definition of ${type}`);
      // The repository's program decides what becomes of alternatives, which Swagger 2.0 does not have.
      const { methods } = definition;
      const isPlain = !methods || (methods === 'type' && definition.type);
      return isPlain ? definition : { unknown: 'the schema that its methods give', ...definition };
    },
  };
}
