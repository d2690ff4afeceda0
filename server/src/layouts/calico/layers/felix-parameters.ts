import type { DeclaredField } from '../../../api/schema/index.js';
import type { DeclaredType } from '../../../go/package.js';
import { namedTypesIn } from '../../../go/types.js';
import type { Gap, Kind, Layer, Site } from '../../../layers/layer.js';
import { parseErrorOf } from '../../../layers/parse-errors.js';
import type { Field } from '../../../syntax/go/ast.js';
import { tagValue } from '../../../syntax/go/struct-tag.js';
import { CONFIG_TAG } from '../felix/config-tag.js';
import { linksOf, NAME_TAG, parameterNameOf, parametersOf, type Link, type Parameter } from '../felix/parameter.js';
import { parityTestOf } from '../felix/parity-test.js';
import { FELIX_CONFIG } from '../paths.js';
import { componentOf, type CalicoRegistry } from '../registry.js';

/** Felix's configuration struct, and the Kind that sets it. */
export interface ParametersSite extends Site {
  readonly struct: DeclaredType;
  readonly spec: DeclaredType;
  readonly links: readonly Link[];
  readonly hasParseError: boolean;
}

/** The Kind that has the most fields with a parameter, provided that most of its fields have one. */
function configuringKind(
  registry: CalicoRegistry,
  parameters: ReadonlyMap<string, Parameter>,
): { kind: Kind; spec: DeclaredType; links: Link[]; count: number } | undefined {
  const candidates = registry.kinds.flatMap((kind) => {
    const { file, spec: field } = kind.type;
    const spec = field && namedTypesIn(registry.project, { file, node: field.type }).at(-1);
    const links = spec ? linksOf(spec, parameters) : [];
    const count = links.filter(({ parameter }) => parameter).length;
    return spec && count > links.length / 2 ? [{ kind, spec, links, count }] : [];
  });
  return candidates.sort((a, b) => b.count - a.count)[0];
}

/** The parameter that a field of a Spec sets, if it sets one. */
export function parameterFor(registry: CalicoRegistry, { field }: DeclaredField): Parameter | undefined {
  const links = registry.sites(felixParameters).flatMap((site) => site.links);
  return links.find((link) => link.field.field === field)?.parameter;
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
      .scan(FELIX_CONFIG, `\`${CONFIG_TAG}:"`, ({ keyword }) => keyword === 'type')
      .flatMap(({ file, section }) => {
        const declaration = section.parsed.declarations.find((each) => each.kind === 'type');
        const found = declaration && configuringKind(registry, parametersOf({ file, declaration }));
        if (!found) return [];
        const { kind, spec, links } = found;
        const hasParseError = parseErrorOf(file, [section]) !== undefined;
        return [{ kind, file, span: declaration.name, struct: { file, declaration }, spec, links, hasParseError }];
      }),
  required: 'Only the Kind that configures Felix has parameters.',
};

/** The fields that have no parameter, and no exemption. Each gap's sentence starts with the field's name. */
export function parameterGapsOf(registry: CalicoRegistry): { kind: Kind; field: DeclaredField; gap: Gap }[] {
  return registry.sites(felixParameters).flatMap(({ kind, file, span, struct, links, hasParseError, spec }) =>
    links.flatMap((link) => {
      const { field } = link.field;
      const isUnfinished = hasParseError || !tagValue(field, 'json');
      if (link.parameter || isUnfinished) return [];
      // Another Kind may have a field of the same name, so Felix's own test is the better witness.
      const test = parityTestOf(registry, { struct, spec });
      if (test ? test.names.has(field.name.name) : isHandledElsewhere(registry, kind, field)) return [];
      const gap = {
        problem: `has no parameter in Felix's ${struct.declaration.name.name}`,
        effect: 'Felix ignores what users set it to',
        remedy: `Add a field ${parameterNameOf(field)} with a ${CONFIG_TAG} tag in ${file.path}, or name its parameter in a ${NAME_TAG} tag.`,
        at: { file, span },
      };
      return [{ kind, field: link.field, gap }];
    }),
  );
}
