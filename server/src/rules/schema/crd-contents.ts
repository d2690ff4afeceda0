// The API server's verdict on the CEL rules and defaults of a CRD, which it looks at once all else is sound.
import type { Release } from '../../api/cel/release.js';
import { RULES } from '../../api/crd/flatten.js';
import { violationOf } from '../../api/schema/validate.js';
import { refusalsOf } from '../../api/verdict/index.js';
import { isSet, recordsIn, refusal, textOf, type Path, type Refusal } from '../../api/verdict/refusal.js';
import { childrenOf } from '../../api/verdict/structure.js';
import { schemaOfJson } from '../../api/verdict/written-schema.js';
import { recordAt, shown, type JsonRecord } from '../../base/json.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { excessOf, type Charge } from '../cel/cel-cost.js';
import type { CelFault } from '../cel/check.js';
import { judgeRule, type RulePlace } from '../cel/judge.js';
import { celProblemOfDefault } from './invalid-default.js';

export interface Contents {
  readonly release?: Release;
  /** Whether a rule on markers judges this entry of x-kubernetes-validations. Defaults are then left to one too. */
  readonly isOnMarker?: (rule: JsonRecord) => boolean;
}

/** All that the API server holds against a CRD. */
export function verdictOn(crd: JsonRecord, contents: Contents): Refusal[] {
  const refusals = refusalsOf(crd);
  const kind = textOf(recordAt(crd, 'spec', 'names')?.['kind']);
  for (const [index, version] of recordsIn(recordAt(crd, 'spec')?.['versions'])) {
    const [root, path] = [recordAt(version, 'schema', 'openAPIV3Schema'), ['spec', 'versions', index, 'schema']];
    const isSound = !refusals.some((each) => path.every((key, at) => each.path[at] === key));
    if (root && isSound) refusals.push(...contentRefusals(root, [...path, 'openAPIV3Schema'], kind, contents));
  }
  return refusals;
}

const hasContents = memoizeWeakly(
  (schema: JsonRecord): boolean =>
    isSet(schema[RULES]) || isSet(schema['default']) || childrenOf(schema).some(([, child]) => hasContents(child)),
);

function contentRefusals(root: JsonRecord, top: Path, kind: string, { release, isOnMarker }: Contents): Refusal[] {
  const refusals: Refusal[] = [];
  const charges: (Charge & { readonly path: Path })[] = [];

  const visit = (json: JsonRecord, path: Path, place: RulePlace, isInMap: boolean): void => {
    if (!hasContents(json)) return;
    // The server does not look at the defaults inside a map.
    if (!isOnMarker && !isInMap) refusals.push(...defaultRefusals(json, path));
    for (const [index, rule] of recordsIn(json[RULES]).filter(([, each]) => !isOnMarker?.(each))) {
      const at = [...path, RULES, index];
      const written = {
        rule: textOf(rule['rule']),
        messageExpression: textOf(rule['messageExpression']),
        optionalOldSelf: rule['optionalOldSelf'] === true,
      };
      const verdict = judgeRule(schemaOfJson(json), written, place);
      const fault = verdict.faults.find(({ severity }) => severity === 'error') ?? verdict.faults[0];
      if (fault) refusals.push(refusalFor([...at, fault.part], fault));
      else if (isSet(rule['optionalOldSelf']) && !written.rule.includes('oldSelf'))
        refusals.push(refusal([...at, 'optionalOldSelf'], 'The rule does not use oldSelf', 'Remove optionalOldSelf.'));
      charges.push(...verdict.charges.map((charge) => ({ ...charge, path: [...at, charge.name] })));
    }
    for (const [[key = '', name], child] of childrenOf(json).filter(([, each]) => hasContents(each))) {
      const { collections = [] } = place;
      const inner: RulePlace =
        name === undefined
          ? { release, collections: [...collections, { schema: schemaOfJson(json), name: place.name }] }
          : { release, collections, name: String(name) };
      visit(
        child,
        [...path, key, ...(name === undefined ? [] : [name])],
        inner,
        isInMap || key === 'additionalProperties',
      );
    }
  };

  visit(root, top, { isResource: true, release }, false);
  const excess = excessOf(charges, kind);
  return excess ? [...refusals, refusalFor(excess.costliest.path, excess.fault)] : refusals;
}

function refusalFor(path: Path, { message, severity }: Pick<CelFault, 'message' | 'severity'>): Refusal {
  return { path, problem: '', remedy: '', message, isDoubtful: severity !== 'error' };
}

function defaultRefusals(json: JsonRecord, path: Path): Refusal[] {
  const value = json['default'];
  if (!isSet(value)) return [];
  const violation = violationOf(schemaOfJson(json), value);
  const message = violation ? undefined : celProblemOfDefault(schemaOfJson(json), value)?.message;
  if (!violation) return message ? [refusalFor([...path, 'default'], { message, severity: 'error' })] : [];
  if (violation.setting?.keyword === 'x-kubernetes-int-or-string' && !violation.path && !json['anyOf']) return [];
  const part = violation.path ? `${violation.path} in the default` : `The default ${shown(value)}`;
  return [refusal([...path, 'default'], `${part} ${violation.problem}`, 'Change the default or the schema.')];
}
