// A field without its parameter, and a parameter without its field.
import { distance } from 'fastest-levenshtein';
import type { DeclaredField } from '../../../../api/schema/index.js';
import { memoizeWeakly } from '../../../../base/memoize.js';
import { nameLocation } from '../../../../go/package.js';
import type { Index } from '../../../../layers/index.js';
import { parseErrorOf } from '../../../../layers/parse-errors.js';
import type { Rule } from '../../../../rules/rule.js';
import { parameterGapsOf } from '../../layers/felix-parameters.js';
import { NAME_TAG, parameterNameOf, parametersOf, type Parameter } from '../parameter.js';
import { needsNoField, parityTestOf } from '../parity-test.js';
import { keptParameter, newParameter } from './new-parameter.js';
import { felixSitesIn, type FelixSite } from '../sites.js';

const unpairedIn = memoizeWeakly((index: Index) =>
  felixSitesIn(index).map((site) => {
    const gaps = parameterGapsOf(site.registry).filter(({ kind }) => kind === site.kind);
    return { site, gaps, spare: withoutField(site) };
  }),
);

function withoutField(site: FelixSite): Parameter[] {
  const { registry, struct, spec, links } = site;
  const section = spec.file.go.sectionAt(spec.declaration.start);
  const isPartial =
    spec.declaration.type.kind !== 'struct' || spec.declaration.type.fields.some((each) => each.embedded);
  if (site.hasParseError || isPartial || !section || parseErrorOf(spec.file, [section])) return [];
  const linked = new Set(links.map(({ parameter }) => parameter));
  const spare = [...parametersOf(struct).values()].filter((each) => !linked.has(each) && !each.isLocal);
  const test = spare.length > 0 ? parityTestOf(registry, site) : undefined;
  return spare.filter((parameter) => !needsNoField(parameter, test));
}

/** Whether one of the two was renamed without the other, which is one slip and not two. */
function wereOne({ field }: DeclaredField, parameter: Parameter): boolean {
  const [a, b] = [parameterNameOf(field).toLowerCase(), parameter.name.toLowerCase()];
  return a.startsWith(b) || b.startsWith(a) || distance(a, b) <= Math.max(2, a.length / 5);
}

export const missingParameter: Rule = {
  code: 'missing-parameter',
  summary: 'A field of the Kind that configures Felix has no parameter in Felix.',
  *check(index) {
    for (const { site, gaps, spare } of unpairedIn(index)) {
      for (const { kind, field, gap } of gaps) {
        const { name } = field.field;
        const former = spare.find((parameter) => wereOne(field, parameter));
        const remedy = former
          ? `The parameter ${former.name} has no field: rename it, or tag this field ${NAME_TAG}:"${former.name}".`
          : gap.remedy;
        yield {
          file: field.file,
          span: name,
          kind: kind.name,
          severity: 'warning',
          message: `${name.name} ${gap.problem}, so ${gap.effect}. ${remedy}`,
          related: former
            ? [{ file: former.file, span: former.field.name, message: 'The parameter.' }]
            : gap.at && [{ ...gap.at, message: 'The parameters.' }],
          findFix: () => (former ? keptParameter(site, field, former) : newParameter(site, field)),
        };
      }
    }
  },
};

export const parameterWithoutField: Rule = {
  code: 'parameter-without-field',
  summary: 'A parameter of Felix has no field in the Kind that configures Felix.',
  *check(index) {
    for (const { site, gaps, spare } of unpairedIn(index)) {
      const specName = site.spec.declaration.name.name;
      for (const parameter of spare.filter((each) => !gaps.some(({ field }) => wereOne(field, each)))) {
        yield {
          file: parameter.file,
          span: parameter.field.name,
          kind: site.kind.name,
          severity: 'warning',
          message: `The parameter ${parameter.name} has no field in ${specName}, so users cannot set it through the API. Add the field, remove the parameter and its uses, or give it the flag "local".`,
          related: [{ ...nameLocation(site.spec), message: 'The fields.' }],
        };
      }
    }
  },
};
