import { CalicoRegistry } from '../registry.js';
import type { Rule } from '../../../rules/rule.js';
import { forEachKind } from '../../../rules/units.js';

export const kindConstantValue: Rule = {
  code: 'kind-constant-value',
  summary: "The value of a Kind's constant is not its name.",
  check: forEachKind(function* ({ kind, registry }, { project }) {
    if (!(registry instanceof CalicoRegistry)) return;
    for (const type of kind.twin ? [kind.type, kind.twin] : [kind.type]) {
      for (const expected of [type.name, `${type.name}List`]) {
        const constant = type.package.declared(`Kind${expected}`);
        if (constant?.declaration.kind !== 'const' || !constant.declaration.value) continue;
        const { file, declaration } = constant;
        const value = project.stringOf(file, declaration.value)?.value ?? expected;
        if (value === expected) continue;
        const message = `Kind${expected} is "${value}", not "${expected}", so objects of ${kind.name} are registered and sent under the wrong name. Set it to "${expected}".`;
        yield {
          file,
          span: constant.declaration.value,
          kind: kind.name,
          severity: expected === type.name ? 'error' : 'warning',
          message,
        };
      }
    }
  }),
};
