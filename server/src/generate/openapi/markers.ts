// What the markers on a type or field add to its schema.
import type { Json, JsonRecord } from '../../base/json.js';
import { constantsOf } from '../../go/constants.js';
import type { Project } from '../../go/project.js';
import type { NamedType } from '../../go/resolved.js';
import { commentsOf, type Comments } from './comments.js';
import { fullName, partsOf, type Schema } from './definition.js';

/** In the order in which they are written. */
const EXTENSIONS = [
  ['listMapKey', 'list-map-keys'],
  ['listType', 'list-type'],
  ['mapType', 'map-type'],
  ['patchMergeKey', 'patch-merge-key'],
  ['patchStrategy', 'patch-strategy'],
  ['structType', 'map-type'],
  ['validations', 'validations'],
] as const;

export function extensionsOf(comments: Comments): JsonRecord | undefined {
  if (comments.tags.length === 0) return undefined;
  const extensions: Record<string, Json> = {};
  for (const value of comments.values('k8s:openapi-gen')) {
    const [, name, text = ''] = /^(x-kubernetes-[^:]*):(.*)/.exec(value) ?? [];
    if (name) extensions[name] = text;
  }
  for (const [tag, name] of EXTENSIONS) {
    const [first, ...others] = comments.values(tag);
    if (first !== undefined)
      extensions[`x-kubernetes-${name}`] = others.length > 0 || tag === 'listMapKey' ? [first, ...others] : first;
  }
  return Object.keys(extensions).length > 0 ? extensions : undefined;
}

/** The markers whose effect is not derived. */
export function underivedMarkers({ tags }: Comments): string[] {
  return tags.flatMap(({ name, text }) => (name.startsWith('k8s:validation:') ? text : []));
}

/** What `+default=value` gives, in a comment of this package. */
export function defaultOf(project: Project, value: string, home: Pick<NamedType, 'file' | 'importPath'>): Schema {
  const constant = /^ref\(([^"]+)\)$/.exec(value)?.[1];
  if (constant) {
    const { importPath, name } = partsOf(constant.includes('.') ? constant : fullName(home.importPath, constant));
    const found = project.packageAt(importPath, home.file)?.declared(name);
    const literal = found && 'value' in found.declaration ? found.declaration.value : undefined;
    return {
      defaultConstant: fullName(importPath, name),
      default: found && project.stringOf(found.file, literal)?.value,
    };
  }
  try {
    return { default: (JSON.parse(value) as Json) ?? undefined };
  } catch {
    return { unknown: `the default ${value}, which is not JSON` };
  }
}

/** The values of a type with `+enum`, and the paragraph that lists them. */
export function enumOf(project: Project, type: NamedType): Schema {
  const comments = new Map<string, string>();
  for (const constant of constantsOf(project, type)) {
    const { value, declaration } = constant;
    const { name } = declaration.name;
    if (typeof value !== 'string') return { unknown: `the value of ${name}` };
    const text = commentsOf(constant).lines.join(' ').trim();
    const comment = (text.startsWith(name) ? text.slice(name.length) : text).replace(/\s+/g, ' ').trim();
    // Of two constants with one value, the one with more to say is described.
    if (comment.length >= (comments.get(value)?.length ?? 0)) comments.set(value, comment);
  }
  const quoted = (value: string): string => JSON.stringify(value);
  const values = [...comments.keys()].sort((a, b) => (quoted(a) < quoted(b) ? -1 : 1));
  const lines = values.map((value) => ` - \`${quoted(value)}\` ${comments.get(value)}`.trimEnd());
  return { enum: values, description: values.length > 0 ? ['Possible enum values:', ...lines].join('\n') : '' };
}
