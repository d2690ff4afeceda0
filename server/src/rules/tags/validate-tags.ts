import { BUILT_IN_VALIDATORS, VALIDATOR_KEYWORDS, VALIDATORS_WITH_PARAMETER } from '../../catalog/validators.js';
import { apiPackagesOf } from '../../api/kind-types.js';
import type { Project } from '../../go/project.js';
import { callsRegistration, registeringPackagesOf, validatorsIn } from '../../api/validators.js';
import type { Field } from '../../syntax/go/ast.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { slipOf } from '../markers/nearest.js';
import type { Rule } from '../rule.js';
import { forEachApiStruct, structRule } from './api-structs.js';
import { rewritingTag, tagParts, type TagPart } from './tag-parts.js';

const BUILT_IN = new Set([...VALIDATOR_KEYWORDS, ...BUILT_IN_VALIDATORS]);
const PANICS = 'so the validator panics when it meets this struct';

function stepsOf(file: SourceFile, field: Field): TagPart[] {
  const steps = tagParts(file, field, 'validate');
  return steps.length === 1 && /^-?$/.test(steps[0]?.text ?? '') ? [] : steps;
}

export const malformedValidateTag = structRule(
  'malformed-validate-tag',
  'A validate tag makes the validator panic.',
  function* ({ file, fields }) {
    for (const field of fields) {
      const steps = stepsOf(file, field);
      for (const [index, { text, span }] of steps.entries()) {
        const [problem, repaired] =
          flawIn(
            text,
            steps.slice(0, index).map((step) => step.text),
            field,
          ) ?? [];
        if (!problem) continue;
        const fix = repaired ? rewritingTag(file, field, span, repaired, `Change to ${repaired}`) : undefined;
        yield {
          file,
          span: text ? span : (field.tag ?? span),
          severity: 'warning',
          message: `${problem[0]}, ${PANICS}. ${problem[1]}.`,
          fix,
        };
        break;
      }
    }
  },
);

/** What is wrong and what to do, and the step as it should be where that is certain. */
function flawIn(step: string, before: readonly string[], { type }: Field): [[string, string], string?] | undefined {
  if (step.split('|').some((each) => /^\s*(=|$)/.test(each)))
    return [['This tag has an empty step', 'Remove the stray separator']];
  if (/^\s|^[^=]*\s(=|$)/.test(step)) {
    return [[`The space in "${step}" is part of the validator's name`, 'Remove it'], step.trim().replace(/\s+=/, '=')];
  }
  if (step === 'keys' && before.at(-1) !== 'dive')
    return [['"keys" does not come directly after "dive"', 'Put "dive" before it']];
  if (step === 'endkeys' && !before.includes('keys')) return [['"endkeys" has no "keys" before it', 'Remove it']];
  const element = type.kind === 'pointer' ? type.element : type;
  const isScalar =
    element.kind === 'name' && !element.operand && /^(string|bool|u?int\d*|float\d+)$/.test(element.name);
  if (step === 'dive' && isScalar) return [['"dive" is on a field that is neither a slice nor a map', 'Remove it']];
  const bare = VALIDATORS_WITH_PARAMETER.find((name) => step === `${name}=` || (step === name && isScalar));
  return bare && bare !== 'oneof' ? [[`"${bare}" has no parameter`, `Write ${bare}=N`]] : undefined;
}

export const unknownValidator: Rule = {
  code: 'unknown-validator',
  summary: 'A validate tag names a validator that is not registered.',
  check: forEachApiStruct(function* ({ file, fields }, { project }) {
    for (const { field, name, span } of customNamesIn(file)(fields)) {
      const registrars = registrarsOf(project);
      if (registrars.some((registrar) => stringsOf(registrar).has(name))) continue;
      const meant = slipOf(name, [...BUILT_IN, ...registrars.flatMap(validatorsIn).map((each) => each.name)]);
      // With no registrar in sight, it may be in another repository.
      if (registrars.length === 0 && !(meant && [...VALIDATOR_KEYWORDS, 'required'].includes(meant))) continue;
      yield {
        file,
        span,
        severity: 'warning',
        message: `No validator "${name}" is built in or registered, ${PANICS}. ${meant ? `Did you mean ${meant}?` : 'Register it, or remove it.'}`,
        fix: meant ? rewritingTag(file, field, span, meant, `Change to ${meant}`) : undefined,
      };
    }
  }),
};

const customNamesIn = memoizeWeakly((file: SourceFile) =>
  memoizeWeakly((fields: readonly Field[]) =>
    fields.flatMap((field) =>
      stepsOf(file, field).flatMap(({ text, span }) =>
        [...text.matchAll(/(?<=^|\|)[^\s=|][^=|]*(?<!\s)(?=$|[=|])/g)]
          .filter(([name]) => !BUILT_IN.has(name))
          .map(({ 0: name, index }) => {
            const start = span.start + index;
            return { field, name, span: span === field.tag ? span : { start, end: start + name.length } };
          }),
      ),
    ),
  ),
);

/**
 * The files that may register a validator for the API: those of a package that calls the library's registration and
 * knows the API, and those that call such a package's own helper. Any string in them counts, whatever passes it on.
 */
const registrarsOf = memoizeWeakly((project: Project): readonly SourceFile[] => {
  const apiPackages = new Set(apiPackagesOf(project).map((api) => api.package));
  const registering = registeringPackagesOf(project);
  const knowsApi = (file: SourceFile): boolean =>
    apiPackages.has(project.packageOf(file)) ||
    file.go.imports.some(({ path }) => apiPackages.has(project.packageAt(path, file) ?? project.packageOf(file)));
  const isInSight = registering.some(({ files }) => files.some((file) => callsRegistration(file) && knowsApi(file)));
  return isInSight ? registering.flatMap(({ files }) => files) : [];
});

/** The values of struct tags aside. */
const stringsOf = memoizeWeakly(
  (file: SourceFile) => new Set([...file.text.matchAll(/(?<!\w:)["`]([^"`\s]+)(?=["`])/g)].map(([, text]) => text)),
);
