import type { StringValue } from '../../catalog/types.js';
import { apiPackagesOf, type KindType } from '../../api/kind-types.js';
import { markersIn, type Marker } from '../../api/markers.js';
import { resolvePath, schemasOf, type PathStep, type Schema } from '../../api/schema/index.js';
import { crdMarkersOn } from '../../api/schema/keywords.js';
import { typeInWords } from '../../api/schema/validate.js';
import { stringsIn } from '../../api/type-markers.js';
import { rewriting } from '../markers/marker-rule.js';
import { trailingTextOf } from '../markers/trailing-comment.js';
import type { Rule } from '../rule.js';
import { meantProperty } from './meant-property.js';
import type { ScopeFinding } from './scopes.js';
import { forEachOf } from '../units.js';

const REFUSED = 'the API server refuses the CRD';

/** What an argument that holds a path asks of it. */
interface Use {
  readonly marker: string;
  readonly argument: string;
  readonly prefixes: readonly string[];
  /** What comes of a path that selects nothing usable. */
  readonly effect: string;
  /** The JSON types that it can select, or undefined for any. */
  types(marker: Marker): readonly string[] | undefined;
}

const NUMBERS = ['integer', 'number'];
const COLUMN_TYPES = new Map([
  ['integer', NUMBERS],
  ['number', NUMBERS],
  ['boolean', ['boolean']],
  ['date', ['string']],
]);

const scale = { marker: 'kubebuilder:subresource:scale', types: () => ['integer'] };

const USES: readonly Use[] = [
  {
    marker: 'kubebuilder:printcolumn',
    argument: 'JSONPath',
    prefixes: ['.'],
    effect: 'the column is always empty',
    types: (marker) => COLUMN_TYPES.get(stringsIn(marker, 'type')[0]?.value ?? ''),
  },
  {
    marker: 'kubebuilder:selectablefield',
    argument: 'JSONPath',
    prefixes: ['.'],
    effect: REFUSED,
    types: () => ['string', 'integer', 'boolean'],
  },
  { ...scale, argument: 'specpath', prefixes: ['.spec.'], effect: 'scaling does not work' },
  {
    ...scale,
    argument: 'statuspath',
    prefixes: ['.status.'],
    effect: '/scale never shows how many replicas there are',
  },
  {
    ...scale,
    argument: 'selectorpath',
    prefixes: ['.spec.', '.status.'],
    effect: 'autoscalers get no selector',
    types: () => ['string'],
  },
];

export const jsonPath: Rule = {
  code: 'json-path',
  summary: 'A print column, selectable field or scale path names no field that it can use.',
  check: forEachOf(
    ({ project }) => apiPackagesOf(project).flatMap((api) => api.kindTypes),
    function* (kind, { project }) {
      for (const marker of crdMarkersOn(kind.file, kind.declaration)) {
        for (const use of USES.filter((each) => each.marker === marker.name && !trailingTextOf(marker))) {
          const path = marker.args.get(use.argument)?.value;
          const finding =
            path?.type === 'string' && checkPath(kind, schemasOf(project).ofType(kind), marker, use, path);
          if (finding) yield { ...finding, file: kind.file, kind: kind.name };
        }
      }
    },
  ),
};

function checkPath(
  kind: KindType,
  root: Schema,
  marker: Marker,
  use: Use,
  path: StringValue,
): ScopeFinding | undefined {
  const span = { start: path.start, end: path.end };
  const isSound = (text: string): boolean =>
    resolvePath(root, text).schema !== undefined &&
    !checkPath(kind, root, marker, use, { ...path, value: text, raw: '' });
  // Without `raw`, this is the trial of a fix, and needs none of its own.
  const rewrittenAs = (text: string): ScopeFinding['fix'] =>
    path.raw.includes(path.value) && path.raw && isSound(text)
      ? rewriting(marker, markersIn(kind.file), `Change to ${text}`, {
          ...span,
          text: path.raw.replace(path.value, () => text),
        })
      : undefined;

  if (path.value === '' && use.argument === 'selectorpath') return undefined;
  if (!use.prefixes.some((prefix) => path.value.startsWith(prefix))) {
    const message = `${use.argument} does not start with ${use.prefixes.map((prefix) => `"${prefix}"`).join(' or ')}, so ${REFUSED}. Write it from the root of the object, as in .spec.replicas.`;
    const bare = path.value.replace(/^'(.*)'$|^\{(.*)\}$|^\$/, '$1$2');
    return { span, severity: 'error', message, fix: rewrittenAs(bare.startsWith('.') ? bare : `.${bare}`) };
  }
  const severity = use.effect === REFUSED ? 'error' : 'warning';
  if (use.effect === REFUSED && /^\.metadata\b|\[[^']/.test(path.value)) {
    const message = `A selectable field cannot be under .metadata or in a list, so ${REFUSED}. Choose another field.`;
    return { span, severity, message };
  }
  const { missing, schema } = resolvePath(root, path.value);
  if (missing) {
    const { advice, certain } = adviceOn(missing);
    const offset = path.raw.indexOf(path.value);
    const holder = path.value.slice(0, missing.start).replace(/(\.|\[['"]|\[\?\(\s*@\.)$/, '') || kind.name;
    return {
      span: offset < 0 ? span : { start: path.start + offset + missing.start, end: path.start + offset + missing.end },
      severity,
      message: `${holder} has no field "${missing.name}", so ${use.effect}. ${advice}`,
      fix: certain && rewrittenAs(path.value.slice(0, missing.start) + certain.name + path.value.slice(missing.end)),
    };
  }
  const types = use.types(marker);
  if (
    !types ||
    !schema?.type ||
    schema.opaque ||
    schema.get('x-kubernetes-int-or-string') ||
    types.includes(schema.type)
  )
    return undefined;
  const message = `${path.value} is ${typeInWords(schema)}, where ${types.join(' or ')} is needed, so ${use.effect}. Change the path or the type.`;
  return { span, severity, message };
}

function adviceOn({ within, name }: PathStep): ReturnType<typeof meantProperty> {
  if (within.items) return { advice: 'It is a list: select items with [0], [*] or a filter first.' };
  return within.members ? meantProperty(within, name) : { advice: `It is ${typeInWords(within)}: end the path there.` };
}
