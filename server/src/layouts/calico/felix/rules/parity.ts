// Compares each field with its parameter. The first disagreement may well cause the later ones, so it alone is reported.
import type { DeclaredField } from '../../../../api/schema/index.js';
import { memoizeWeakly } from '../../../../base/memoize.js';
import type { Project } from '../../../../go/project.js';
import type { Index } from '../../../../layers/index.js';
import type { Remark } from '../../../../layers/layer.js';
import { parseErrorOf } from '../../../../layers/parse-errors.js';
import { inWords, type Finding, type Rule } from '../../../../rules/rule.js';
import { withoutStrays } from '../../../../rules/tags/stray-oneof-character.js';
import { unit } from '../../../../rules/units.js';
import { docLinesAbove } from '../../../../syntax/go/comments.js';
import { spanOf } from '../../../../syntax/markers/source.js';
import { admittedBy, documentedDefaultOf, rangeOf, UNIT_TAG, unitOf, valuesOf, type Admitted } from '../admitted.js';
import { areAlike, asDefault, inApiTerms } from '../documented.js';
import type { Parameter } from '../parameter.js';
import { PARAMETER_TYPES } from '../parameter-types.js';
import { felixSitesIn, type FelixSite } from '../sites.js';
import { optionFor, rangesOf, UNITS, type Range } from '../values.js';
import { flawOf } from './invalid-parameter.js';
import { settingTag } from './lines.js';
import { newValues } from './new-values.js';

interface Pair extends Admitted {
  readonly project: Project;
  readonly site: FelixSite;
  readonly field: DeclaredField;
  readonly name: string;
  readonly parameter: Parameter;
}

/** By default a warning on the field's name. */
type Disagreement = Pick<Finding, 'message'> & Partial<Finding>;

const SENT = {
  boolean: 'a boolean',
  integer: 'an integer',
  number: 'a number',
  duration: 'a duration',
  string: 'a string',
  list: 'a list of strings',
  map: 'a map of strings',
};

function onInvalid({ exitsIfInvalid }: Parameter): string {
  return exitsIfInvalid ? 'Felix exits' : 'Felix uses its default instead';
}

function otherType(pair: Pair): Disagreement | undefined {
  const { name, field, parameter, sent } = pair;
  if (parameter.isLocal)
    return {
      message: `The Felix parameter of ${name} has the flag "local", so Felix ignores what users set it to. Remove the flag, or the field.`,
    };
  const reads = PARAMETER_TYPES.get(parameter.type)?.reads;
  const isListed = sent === 'integer' && parameter.type === 'oneof' && valuesOf(field, pair.schema);
  if (sent && reads && !reads.includes(sent) && !isListed)
    return {
      message: `${name} is ${SENT[sent]}, but its parameter has the type ${parameter.type}, so Felix may refuse or misread what users set it to. Make the types agree.`,
    };
  if (sent !== 'duration' || !UNITS.has(parameter.type) || unitOf(field) === parameter.type) return undefined;
  const [from, to] = parameter.type === 'millis' ? ['seconds', 'milliseconds'] : ['milliseconds', 'seconds'];
  const edit = settingTag(field, UNIT_TAG, to);
  return {
    message: `${name} is sent to Felix in ${from}, but its parameter reads ${to}, so Felix uses a time that is 1,000 times too ${to === 'seconds' ? 'long' : 'short'}. Tag the field ${UNIT_TAG}:"${to}", or change the parameter.`,
    fix: edit && { title: `Send it in ${to}`, edits: [edit] },
  };
}

function otherRange({ name, field, parameter, schema, sent }: Pair): Disagreement | undefined {
  const ranges = rangesOf(parameter);
  if (sent !== 'integer' || parameter.options.length === 0 || parameter.type !== 'int') return undefined;
  const api = rangeOf(field, schema);
  const felix = { min: Math.min(...ranges.map(({ min }) => min)), max: Math.max(...ranges.map(({ max }) => max)) };
  const isWider = api.min < felix.min || api.max > felix.max;
  const differs = (side: keyof Range): boolean => Number.isFinite(felix[side]) && api[side] !== felix[side];
  if (!differs('min') && !differs('max')) return undefined;
  const inText = ({ min, max }: Range): string =>
    [min > -Infinity && `from ${min}`, max < Infinity && `up to ${max}`].filter(Boolean).join(' ') || 'of any size';
  const effect = isWider
    ? `for a value outside that ${onInvalid(parameter)}`
    : 'the environment can set what the API refuses';
  // Nobody who means a port gives a number that is none.
  const isObvious = felix.min <= 1 && felix.max === 65535 && api.min === -Infinity && api.max === Infinity;
  return {
    severity: isObvious ? 'info' : 'warning',
    message: `${name} accepts integers ${inText(api)}, but its Felix parameter accepts integers ${inText(felix)}, so ${effect}. Give both the same limits.`,
  };
}

function otherValues(pair: Pair): Disagreement | undefined {
  const { project, site, name, field, parameter, schema, sent } = pair;
  if (parameter.type !== 'oneof' || !sent) return undefined;
  const { values, setting } = valuesOf(field, schema) ?? {};
  if (!values) {
    if (schema.get('pattern') !== undefined || schema.get('x-kubernetes-validations')) return undefined;
    const isExempt = parameter.options.length === 1;
    return {
      severity: isExempt ? 'info' : 'warning',
      message: `${name} accepts any string, but its Felix parameter accepts only ${inWords(
        parameter.options.map((each) => `"${each}"`),
        'or',
      )}. For any other value, ${onInvalid(parameter)}. Give the field an Enum.`,
    };
  }
  // That has a rule of its own.
  if (!setting && values.some((value) => withoutStrays(value) !== value)) return undefined;
  // Felix takes "none" for the zero value before it looks at the options.
  const lacking = values.filter(
    (value) => !optionFor(parameter, value) && (parameter.isRequired || !/^none$/i.test(value)),
  );
  const extra = parameter.tag.options.filter(
    ({ text }) => text && !values.some((value) => value.toLowerCase() === text.toLowerCase()),
  );
  const extraWords = extra.map(({ text }) => text);
  if (lacking.length > 0) {
    const instead = extra.length > 0 ? `, and has ${inWords(extraWords)}, which the API lacks` : '';
    return {
      message: `The Felix parameter of ${name} lacks ${inWords(lacking)}${instead}, so the API accepts a value for which ${onInvalid(parameter)}. ${instead ? 'Make the two lists agree' : 'Add it to the oneof'}.`,
      findFix: instead ? undefined : () => newValues(project, pair, lacking),
    };
  }
  const [first] = extra;
  if (!first) return undefined;
  const comments = [field, parameter].flatMap((each) => docLinesAbove(each.file.go, each.field.start)).join(' ');
  const isWithdrawn = extraWords.every((word) =>
    comments.split(/\.\s/).some((sentence) => sentence.includes(word) && /deprecat|no longer|removed/i.test(sentence)),
  );
  const isRespelt = values.some((value) => optionFor(parameter, value) !== value);
  const spelt = extraWords.map((word) =>
    isRespelt ? word.charAt(0).toUpperCase() + word.slice(1).toLowerCase() : word,
  );
  const isShared = (): boolean =>
    site.links.some(
      (link) =>
        link.field !== field &&
        !!setting &&
        admittedBy(project, link.field).schema.settings.some(({ origin }) => origin?.marker === setting.origin?.marker),
    );
  return {
    file: parameter.file,
    span: spanOf(first),
    severity: isWithdrawn ? 'hint' : 'warning',
    message: `Felix accepts ${inWords(extraWords)}, but the field ${name} does not, so users cannot choose that through the API. Add it to the field's values, or remove it here.`,
    related: [{ file: field.file, span: field.field.name, message: 'The field.' }],
    findFix: () => (isWithdrawn || isShared() ? undefined : newValues(project, pair, spelt)),
  };
}

function otherDefault({ name, field, parameter, schema }: Pair): Disagreement | undefined {
  const documented = documentedDefaultOf(field);
  const promised = documented && asDefault(parameter, documented.text);
  if (!documented || promised === undefined || areAlike(parameter, promised, parameter.default)) return undefined;
  // The API server's default is sent to Felix like any other value.
  const marked = schema.get('default');
  const stored = typeof marked === 'object' || marked === undefined ? undefined : asDefault(parameter, String(marked));
  if (stored !== undefined && areAlike(parameter, promised, stored)) return undefined;
  const actual = inApiTerms(parameter, parameter.default, valuesOf(field, schema)?.values);
  const { span } = documented;
  const fix = { title: `Document the default as ${actual}`, edits: [{ file: field.file, span, newText: actual }] };
  const message = `The comment on ${name} says that the default is ${documented.text}, but Felix uses ${actual}. Correct the comment, or the default of the Felix parameter.`;
  return { span, message, fix: stored === undefined && !actual.includes(']') ? fix : undefined };
}

const COMPARISONS = [
  ['parameter-type', otherType],
  ['parameter-type', otherRange],
  ['parameter-values', otherValues],
  ['parameter-default', otherDefault],
] as const;

const findingsOf = memoizeWeakly((site: FelixSite): (Finding & { code: string })[] => {
  const { registry, spec, kind, links, hasParseError } = site;
  const { project } = registry;
  const section = spec.file.go.sectionAt(spec.declaration.start);
  if (hasParseError || !section || parseErrorOf(spec.file, [section])) return [];
  return links.flatMap(({ field, parameter }) => {
    if (!parameter || flawOf(project, parameter)) return [];
    const { name } = field.field;
    const { schema, sent } = admittedBy(project, field);
    const pair = { project, site, field, parameter, name: name.name, schema, sent };
    const related: Remark[] = [{ file: parameter.file, span: spanOf(parameter.tag.whole), message: 'The parameter.' }];
    const usual = { file: field.file, span: name, kind: kind.name, severity: 'warning', related } as const;
    const found: (Finding & { code: string })[] = [];
    for (const [code, compare] of COMPARISONS) {
      const each = compare(pair);
      if (each) found.push({ ...usual, ...each, code });
      if (each && each.severity !== 'info' && each.severity !== 'hint') break;
    }
    return found;
  });
});

const forEachSite = unit(felixSitesIn, (index: Index, file) =>
  felixSitesIn(index).filter(({ spec, struct }) => spec.file === file || struct.file === file),
);

function parityRule(code: (typeof COMPARISONS)[number][0], summary: string): Rule {
  return { code, summary, check: forEachSite((site) => findingsOf(site).filter((each) => each.code === code)) };
}

export const parityRules: readonly Rule[] = [
  parityRule('parameter-type', 'A field and its parameter in Felix differ in type, unit or range.'),
  parityRule('parameter-values', 'A field and its parameter in Felix admit different values.'),
  parityRule('parameter-default', "The default in a field's comment is not that of its parameter in Felix."),
];
