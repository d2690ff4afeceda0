import { fieldsOf } from '../../../api/kind-types.js';
import type { DeclaredType } from '../../../go/package.js';
import type { DeclaredField } from '../../../api/schema/index.js';
import { namedTypesIn } from '../../../go/types.js';
import type { Field } from '../../../syntax/go/ast.js';
import { tagValue } from '../../../syntax/go/struct-tag.js';
import { memoizeWeakly } from '../../../base/memoize.js';
import type { FieldLayer, Kind, Layer, Site } from '../../../layers/layer.js';
import { parseErrorOf } from '../../../layers/parse-errors.js';
import { FELIX_CONFIG } from '../paths.js';
import { componentOf, type CalicoRegistry } from '../registry.js';

const NAME_TAG = 'confignamev1';
const PARAMETER_TAG = 'config';

interface Link {
  readonly field: DeclaredField;
  readonly parameter: DeclaredField | undefined;
}

interface ParametersSite extends Site {
  readonly typeName: string;
  readonly links: readonly Link[];
  readonly hasParseError: boolean;
}

/** The name under which the syncer sends a field's value. */
const parameterNameOf = memoizeWeakly((field: Field) => tagValue(field, NAME_TAG) || field.name.name);

/** By name in lower case, as Felix looks them up. It loads only the fields that have the tag. */
function parametersOf({ file, declaration }: DeclaredType): Map<string, DeclaredField> {
  const tagged = fieldsOf(declaration).filter((field) => tagValue(field, PARAMETER_TAG));
  return new Map(tagged.map((field) => [field.name.name.toLowerCase(), { file, field }]));
}

/** The Kind that has the most fields with a parameter, provided that most of its fields have one. */
function configuringKind(
  registry: CalicoRegistry,
  parameters: ReadonlyMap<string, DeclaredField>,
): { kind: Kind; links: Link[]; count: number } | undefined {
  const candidates = registry.kinds.flatMap((kind) => {
    const { file, spec } = kind.type;
    const type = spec && namedTypesIn(registry.project, { file, node: spec.type }).at(-1);
    const links = (type ? fieldsOf(type.declaration).map((field) => ({ file: type.file, field })) : [])
      .filter(({ field }) => !field.embedded && parameterNameOf(field) !== '-')
      .map((each) => ({ field: each, parameter: parameters.get(parameterNameOf(each.field).toLowerCase()) }));
    const count = links.filter(({ parameter }) => parameter).length;
    return count > links.length / 2 ? [{ kind, links, count }] : [];
  });
  return candidates.sort((a, b) => b.count - a.count)[0];
}

/** Felix may ask for the raw value by its name, and any component may read the resource itself. */
function isHandledElsewhere(registry: CalicoRegistry, kind: Kind, field: Field): boolean {
  const read = new RegExp(String.raw`Spec\.${field.name.name}\b(?!\s*=[^=])`);
  return (
    registry
      .sourcesWith(componentOf(registry, FELIX_CONFIG), `["${parameterNameOf(field)}"]`)
      .some((file) => file.includes('RawValues')) ||
    registry
      .sourcesWith('', kind.name)
      .some((file) => !/(^|\/)(api|validator|fv|e2e|tests?)\//.test(file.path) && read.test(file.text))
  );
}

export const felixParameters: Layer<CalicoRegistry, ParametersSite> = {
  id: 'felix-parameters',
  title: 'Felix parameters',
  readsTypes: true,
  directory: FELIX_CONFIG,
  find: (registry) =>
    registry
      .scan(FELIX_CONFIG, `\`${PARAMETER_TAG}:"`, ({ keyword }) => keyword === 'type')
      .flatMap(({ file, section }) => {
        const declaration = section.parsed.declarations.find((each) => each.kind === 'type');
        const found = declaration && configuringKind(registry, parametersOf({ file, declaration }));
        if (!found) return [];
        const { kind, links } = found;
        const hasParseError = parseErrorOf(file, [section]) !== undefined;
        return [{ kind, file, span: declaration.name, typeName: declaration.name.name, links, hasParseError }];
      }),
  required: 'Only the Kind that configures Felix has parameters.',
};

export const felixParameter: FieldLayer<CalicoRegistry> = {
  id: 'felix-parameter',
  title: 'Felix parameter',
  readsTypes: true,
  find: (registry) =>
    registry.sites(felixParameters).flatMap(({ kind, links }) =>
      links.flatMap(({ field, parameter }) => {
        if (!parameter) return [];
        const { name } = parameter.field;
        const at = { file: parameter.file, span: name };
        // A parameter that a tag names does not follow the field's name.
        const spellings = tagValue(field.field, NAME_TAG) ? [] : [{ ...at, form: 'goName' as const, value: name.name }];
        return [{ kind, field, ...at, spellings }];
      }),
    ),
  gaps: (registry) =>
    registry.sites(felixParameters).flatMap(({ kind, file, span, typeName, links, hasParseError }) =>
      links.flatMap((link) => {
        const { field } = link.field;
        const isUnfinished = hasParseError || !tagValue(field, 'json');
        if (link.parameter || isUnfinished || isHandledElsewhere(registry, kind, field)) return [];
        const gap = {
          problem: `has no parameter in Felix's ${typeName}`,
          effect: 'Felix ignores what users set it to',
          remedy: `Add a field ${parameterNameOf(field)} with a ${PARAMETER_TAG} tag in ${file.path}, or name its parameter in a ${NAME_TAG} tag.`,
          at: { file, span },
        };
        return [{ kind, field: link.field, gap }];
      }),
    ),
};
