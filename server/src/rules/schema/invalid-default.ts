import { brokenRules } from '../../api/cel/broken-rules.js';
import { celTypeOf } from '../../api/cel/types.js';
import { nonEmptyBoundOf } from '../../api/crd/flatten.js';
import type { Marker } from '../../api/markers.js';
import { placesOf, type Json, type Schema } from '../../api/schema/index.js';
import { isList, violationOf } from '../../api/schema/validate.js';
import { dialectOf } from '../../syntax/markers/versions.js';
import { isRefusal, pathOf, refusalFor, remarksOnRule } from '../cel/broken-rule.js';
import { rewriting } from '../markers/marker-rule.js';
import type { Finding, Fix } from '../rule.js';
import { hiddenZero } from './default-hides-zero.js';
import type { Scope } from '../../api/schema/scope.js';
import { schemaRule, stated } from './scopes.js';
import { remarkOn, shown } from './wording.js';

export const invalidDefault = schemaRule('invalid-default', 'A default fails the schema of its own field.', (scope) => {
  const finding = faultIn(scope);
  const places = finding ? placesOf(scope.project, scope.file, scope.node) : [];
  // The API server does not check a default inside a map, or one that the generator drops with the Kind's metadata.
  if (!finding || places.length === 0 || places.some(({ path }) => !/\.\*|^\.metadata$/.test(path))) return finding;
  const message = finding.message.replace(/refuses? the CRD/, (words) =>
    words.replace('the CRD', 'what gets the default'),
  );
  return places.every(({ path }) => path === '.metadata') ? undefined : { ...finding, severity: 'warning', message };
});

function faultIn(scope: Scope): Omit<Finding, 'file'> | undefined {
  const setting = stated(scope, 'default');
  const value = setting && scope.schema.get('default');
  const violation = value === undefined ? undefined : violationOf(scope.schema, value);
  if (!setting || value === undefined) return undefined;
  const { marker } = setting.origin;
  // Early releases read `{}` as null, which is no default at all.
  if (marker.text.includes('{}') && !dialectOf(scope.markers.profile.version).emptyMaps) return undefined;
  if (!violation) {
    const problem = problemOfEmpty(scope, value) ?? celProblemOfDefault(scope.schema, value);
    return problem && { ...problem, span: marker.value ?? marker, severity: 'error' };
  }
  // Without the `anyOf` of IntOrString, the API server does not hold a default against that keyword.
  if (violation.setting?.keyword === 'x-kubernetes-int-or-string' && !violation.path && !scope.schema.get('anyOf'))
    return undefined;
  // An Enum that is itself at fault is reported where it stands.
  if (violation.setting?.keyword === 'enum' && hasFaultyEnum(scope)) return undefined;
  const part = violation.path ? `${violation.path} in the default` : `The default ${shown(value)}`;
  const fix = respelled(scope, marker, value);
  return {
    span: marker.value ?? marker,
    severity: 'error',
    message: `${part} ${violation.problem}, so the API server refuses the CRD. ${fix?.title ?? 'Change the default or the schema'}.`,
    related: remarkOn(violation.setting, 'The constraint.'),
    fix,
  };
}

function problemOfEmpty({ schema, file, field, list }: Scope, value: Json): Pick<Finding, 'message'> | undefined {
  const bound =
    field && !list && /^(""|\[\]|\{\})$/.test(JSON.stringify(value)) && nonEmptyBoundOf(schema, { file, field });
  if (!bound || schema.get(bound) !== undefined) return undefined;
  return {
    message: `The default is empty, but +k8s:required gives the field a ${bound} of 1, so the API server refuses the CRD. Remove one of the two.`,
  };
}

/** The API server runs the rules twice: as for an update that changes nothing, and as for a creation. */
export function celProblemOfDefault(schema: Schema, value: Json): Pick<Finding, 'message' | 'related'> | undefined {
  if (typeof value !== 'object' && !schema.get('x-kubernetes-validations')) return undefined;
  const self = celTypeOf(schema);
  const broken = brokenRules(self, value, true).find(isRefusal) ?? brokenRules(self, value).find(isRefusal);
  if (!broken) return undefined;
  const part = broken.path.length > 0 ? `${pathOf(broken)} in the default` : `The default ${shown(value)}`;
  const message = `${part} ${refusalFor(broken, 'CRD')}`;
  return { message, related: remarksOnRule(broken) };
}

function hasFaultyEnum({ schema }: Scope): boolean {
  return schema.get('enum')?.some((each) => violationOf(schema, each)?.setting?.keyword === 'type') ?? false;
}

/** The same value with or without quotes, or in the case that the Enum has it in, if that is valid. */
function respelled(scope: Scope, marker: Marker, value: Json): Fix | undefined {
  const { schema, markers, file } = scope;
  const span = marker.value;
  // A duration or a quantity needs a unit as well as quotes.
  if (schema.wellKnown || (schema.type === 'string' && schema.get('format'))) return undefined;
  if (!span || (typeof value === 'object' && value !== null)) return undefined;
  const written = typeof value === 'string' ? value : file.text.slice(span.start, span.end);
  const candidates: Json[] = [
    written,
    ...(/^(true|false)$/i.test(written) ? [written.toLowerCase() === 'true'] : []),
    ...(/^(0|-?[1-9]\d{0,14})$/.test(written) ? [Number(written)] : []),
    ...(written === '[]' ? [[]] : []),
    ...(schema.get('enum') ?? []).filter(
      (each) => typeof each === 'string' && each.toLowerCase() === written.toLowerCase(),
    ),
  ];
  const [meant, other] = candidates.filter((each) => !violationOf(schema, each));
  if (meant === undefined || other !== undefined || hiddenZero(scope, meant) !== undefined) return undefined;
  if (isList(meant) && schema.base) return undefined;
  const text = isList(meant) && marker.name !== 'default' ? '{}' : JSON.stringify(meant);
  return rewriting(marker, markers, `Write ${text}`, { ...span, text });
}
