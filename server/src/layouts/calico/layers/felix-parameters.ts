import { fieldsOf } from '../../../api/kind-types.js';
import type { DeclaredType } from '../../../go/package.js';
import type { DeclaredField } from '../../../api/schema/index.js';
import { namedTypesIn } from '../../../go/types.js';
import type { Field } from '../../../syntax/go/ast.js';
import { tagValue } from '../../../syntax/go/struct-tag.js';
import { memoizeWeakly } from '../../../base/memoize.js';
import type { FieldLink, Kind, Layer } from '../../layer.js';
import { parseErrorOf } from '../../parse-errors.js';
import { FELIX_CONFIG } from '../paths.js';
import { componentOf, type CalicoRegistry } from '../registry.js';

const NAME_TAG = 'confignamev1';
const PARAMETER_TAG = 'config';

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
): { kind: Kind; links: FieldLink[]; count: number } | undefined {
  const candidates = registry.kinds.flatMap((kind) => {
    const { file, spec } = kind.type;
    const type = spec && namedTypesIn(registry.project, { file, node: spec.type }).at(-1);
    const links = (type ? fieldsOf(type.declaration).map((field) => ({ file: type.file, field })) : [])
      .filter(({ field }) => !field.embedded && parameterNameOf(field) !== '-')
      .map((declared) => ({ declared, counterpart: parameters.get(parameterNameOf(declared.field).toLowerCase()) }));
    const count = links.filter(({ counterpart }) => counterpart).length;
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

export const felixParameters: Layer<CalicoRegistry> = {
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
        const at = { file, span: declaration.name };
        const fields = links.map((link): FieldLink => {
          const { field } = link.declared;
          const isUnfinished = parseErrorOf(file, [section]) !== undefined || !tagValue(field, 'json');
          if (link.counterpart || isUnfinished || isHandledElsewhere(registry, kind, field)) return link;
          const gap = {
            problem: `has no parameter in Felix's ${declaration.name.name}`,
            effect: 'Felix ignores what users set it to',
            remedy: `Add a field ${parameterNameOf(field)} with a ${PARAMETER_TAG} tag in ${file.path}, or name its parameter in a ${NAME_TAG} tag.`,
            at,
          };
          return { ...link, gap };
        });
        return [{ kind, ...at, fields }];
      }),
  required: 'Only the Kind that configures Felix has parameters.',
};
