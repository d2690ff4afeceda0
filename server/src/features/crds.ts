import { crdTargetsOf, type CrdTarget } from '../generate/crd/targets.js';
import { deriveCrd } from '../api/crd/definition.js';
import { versionNamesIn } from '../api/crd/document.js';
import { nodesBelow, type CrdNode } from '../api/crd/nodes.js';
import { committedCrdIn } from '../api/crd-files.js';
import type { Project } from '../go/project.js';
import { placesOf } from '../api/schema/index.js';
import { readBlockYaml } from '../syntax/block-yaml.js';
import { goYamlOf } from '../syntax/go-yaml.js';
import type { Field } from '../syntax/go/ast.js';
import { memoizeWeakly } from '../base/memoize.js';
import { touches, type Span } from '../base/span.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import type { Hover } from './assistance.js';
import { bullets, code, codeBlock, paragraphs } from './markdown.js';

const MAX_PATHS = 6;
const MAX_PROPERTIES = 12;

/** A node of one version of one CRD. */
interface Use {
  readonly target: CrdTarget;
  readonly node: CrdNode;
  /** The version, then the keys that lead to it from `openAPIV3Schema`. */
  readonly keys: readonly string[];
}

function usesIn(project: Project, target: CrdTarget): Use[] {
  return deriveCrd(project, target).versions.flatMap(({ name, root }) =>
    [...nodesBelow(root, [name])].map(([node, keys]) => ({ target, node, keys })),
  );
}

/** The field on whose name the cursor is. With `orTag`, its tag will do too. */
function fieldAt(file: SourceFile, offset: number, orTag = false): Field | undefined {
  const section = file.isGo ? file.go.sectionAt(offset) : undefined;
  const fields = section?.keyword === 'type' ? file.go.find('struct', section).flatMap((struct) => struct.fields) : [];
  return fields.find(
    ({ name, embedded, tag }) => (!embedded && touches(name, offset)) || (orTag && tag && touches(tag, offset)),
  );
}

function usesOf(project: Project, file: SourceFile, field: Field): Use[] {
  const kinds = new Set(placesOf(project, file, field).map(({ kind }) => kind));
  return crdTargetsOf(project)
    .filter(({ versions }) => versions.some(({ type }) => kinds.has(type)))
    .flatMap((target) => usesIn(project, target))
    .filter(({ node }) => node.declared?.field === field);
}

/** Where a field is in the objects of each Kind, and the schema that its markers and those of its type add up to. */
export function schemaHover(project: Project, file: SourceFile, offset: number): Hover | undefined {
  const field = fieldAt(file, offset);
  const node = field && usesOf(project, file, field)[0]?.node;
  if (!node) return undefined;
  const paths = [
    ...new Set(placesOf(project, file, field).map(({ kind, path }) => `${code(path)} in ${code(kind.name)}`)),
  ];
  const more = paths.length > MAX_PATHS && `and ${paths.length - MAX_PATHS} more`;
  const unread = node.unread && node.schema.opaque ? ` The schema of ${code(node.unread)} is added to this.` : '';
  const outline = outlineOf(node);
  const markdown = paragraphs(
    bullets([...paths.slice(0, MAX_PATHS), more]),
    `${node.required ? 'Required' : 'Optional'}.${unread}`,
    Object.keys(outline).length > 0 && codeBlock(goYamlOf(outline).trimEnd(), 'yaml'),
  );
  return { span: field.name, markdown };
}

/** A schema with only the names of its properties. */
function outlineOf({ keywords, items, values, properties }: CrdNode): CrdNode['keywords'] {
  const names = [...(properties?.keys() ?? [])].sort();
  const more = names.length > MAX_PROPERTIES ? ` and ${names.length - MAX_PROPERTIES} more` : '';
  return {
    ...keywords,
    ...(items && { items: outlineOf(items) }),
    ...(values && { additionalProperties: outlineOf(values) }),
    ...(names.length > 0 && { properties: names.slice(0, MAX_PROPERTIES).join(', ') + more }),
  };
}

/** The keys of a CRD's schemas, by their `Use.keys` joined with spaces. */
const keysIn = memoizeWeakly((file: SourceFile): ReadonlyMap<string, Span> => {
  const versions = versionNamesIn(committedCrdIn(file));
  const spans = new Map<string, Span>();
  readBlockYaml(file.text, (path, start) => {
    if (path[4] === 'openAPIV3Schema' && path.at(-2) === 'properties')
      spans.set([versions[Number(path[2])] as string, ...path.slice(5)].join(' '), {
        start,
        end: start + String(path.at(-1)).length,
      });
  });
  return spans;
});

/** From a property of a committed CRD to its Go field, and from a field's name or tag to its properties. */
export function crdCounterpartsAt(project: Project, file: SourceFile, offset: number): Location[] {
  const field = fieldAt(file, offset, true);
  if (field) {
    return usesOf(project, file, field).flatMap(({ target: { committed }, keys }) => {
      const span = committed && keysIn(committed).get(keys.join(' '));
      return committed && span ? [{ file: committed, span }] : [];
    });
  }
  const target = file.isYaml ? crdTargetsOf(project).find(({ committed }) => committed === file) : undefined;
  const [wanted] = (target && [...keysIn(file)].find(([, span]) => touches(span, offset))) ?? [];
  if (!target || !wanted) return [];
  // Inside a type of another module, the nearest field of the workspace stands in.
  const declared = usesIn(project, target).findLast(
    ({ node, keys }) =>
      node.declared && `${wanted} `.startsWith(`${keys.join(' ')} `) && (node.unread || keys.join(' ') === wanted),
  )?.node.declared;
  return declared ? [{ file: declared.file, span: declared.field.name }] : [];
}
