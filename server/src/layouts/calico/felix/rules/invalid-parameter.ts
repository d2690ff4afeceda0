import { closest } from 'fastest-levenshtein';
import { memoizeWeakly } from '../../../../base/memoize.js';
import type { Project } from '../../../../go/project.js';
import type { Finding, Rule } from '../../../../rules/rule.js';
import { withoutStrays } from '../../../../rules/tags/stray-oneof-character.js';
import { forEachOf } from '../../../../rules/units.js';
import { spanOf } from '../../../../syntax/markers/source.js';
import type { Source } from '../../../../syntax/markers/types.js';
import type { Location } from '../../../../workspace/source-file.js';
import { parametersOf, type Parameter } from '../parameter.js';
import { FLAGS, PARAMETER_TYPES, parsersIn } from '../parameter-types.js';
import { felixSitesIn } from '../sites.js';
import { rangesOf, whyRefused } from '../values.js';

const PANICS = 'so Felix panics when it starts';

export const invalidParameter: Rule = {
  code: 'invalid-parameter',
  summary: 'Felix cannot read a config tag, or reads it otherwise than it was meant.',
  check: forEachOf(
    (index) => felixSitesIn(index).filter(({ hasParseError }) => !hasParseError),
    ({ struct, kind }, { project }) =>
      [...parametersOf(struct).values()].flatMap((parameter) => {
        const flaw = flawOf(project, parameter);
        return flaw ? { ...flaw, kind: kind.name } : [];
      }),
  ),
};

/** The first thing that is wrong with a parameter taken alone. */
export function flawOf(project: Project, parameter: Parameter): Finding | undefined {
  return flawsBy(parsersIn(project.packageOf(parameter.file)))(parameter);
}

const flawsBy = memoizeWeakly((parsers: ReadonlyMap<string, Location>) =>
  memoizeWeakly((parameter: Parameter): Finding | undefined => {
    const { file, field, tag, type } = parameter;
    const at = (part: Source, severity: Finding['severity'], message: string, newText?: string): Finding => {
      const span = spanOf(part.text ? part : tag.whole);
      const fix = newText ? { title: `Change to ${newText}`, edits: [{ file, span, newText }] } : undefined;
      return { file, span, severity, message, fix };
    };
    if (!tag.isWellFormed)
      return at(tag.whole, 'error', `This tag cannot be parsed, ${PANICS}. Write it as type(options);default;flags.`);
    if (parsers.size > 0 && !parsers.has(type)) {
      const nearest = closest(type, [...parsers.keys()]);
      return at(tag.type, 'error', `Felix has no parameter type "${type}", ${PANICS}. The nearest is ${nearest}.`);
    }

    const wanted = PARAMETER_TYPES.get(type)?.goType;
    const written = file.text.slice(field.type.start, field.type.end);
    // Any other name may be an alias.
    const isPlain =
      [...PARAMETER_TYPES.values()].some(({ goType }) => goType === written) || /^u?int\d+$/.test(written);
    if (wanted && isPlain && written !== wanted) {
      const message = `The type ${type} gives a value of type ${wanted}, but ${parameter.name} is declared as ${written}, so Felix panics when it sets the field. Change one of the two.`;
      return at(tag.type, 'error', message);
    }

    for (const option of type === 'oneof' ? tag.options : []) {
      const meant = withoutStrays(option.text);
      if (meant === option.text) continue;
      const message = `The option "${option.text}" has a stray character, so Felix does not accept ${meant.split(' ')[0] || 'it'}. Separate the options by commas alone.`;
      return at(option, 'warning', message, meant.replaceAll(' ', ','));
    }
    const ranges = rangesOf(parameter);
    const [first, second] = tag.options;
    if (first && ranges.some(({ min, max }) => !(min <= max)))
      return at(first, 'error', `This is not a valid range, so Felix accepts no value. Write it as min:max.`);
    if (type === 'int' && first && second && ranges.length === 2 && ranges.every(({ max }) => max === Infinity)) {
      const meant = `${first.text}:${second.text.trim()}`;
      const message = `Felix reads the comma as the start of a second range, so it does not enforce these limits. Write ${meant} for one range.`;
      return at({ text: `${first.text},${second.text}`, offset: first.offset }, 'warning', message, meant);
    }

    const isParsed = parameter.default !== '' && !tag.flags.some(({ text }) => text.includes('skip-default'));
    const refusal = isParsed && whyRefused(parameter, parameter.default);
    if (refusal && tag.default)
      return at(
        tag.default,
        'error',
        `The default "${parameter.default}" is not ${refusal}, ${PANICS}. Change one of the two.`,
      );

    const known = Object.keys(FLAGS);
    const flag = tag.flags.find(
      ({ text }) => text.trim() && !known.some((each) => text.includes(each)) && !file.includes(`"${text.trim()}"`),
    );
    const message =
      flag && `Felix has no flag "${flag.text}", and ignores it. The nearest is ${closest(flag.text, known)}.`;
    return flag && message ? at(flag, 'warning', message) : undefined;
  }),
);
