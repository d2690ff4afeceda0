// Makes each slip between a field and its parameter in turn, and says what was reported.
import { indexOf } from '../../server/src/layers/index.js';
import { admittedBy, documentedDefaultOf, valuesOf } from '../../server/src/layouts/calico/felix/admitted.js';
import { felixSitesIn } from '../../server/src/layouts/calico/felix/sites.js';
import { applyRule } from '../../server/src/rules/diagnose.js';
import { rules } from '../../server/src/service/engine.js';
import { spanOf } from '../../server/src/syntax/markers/source.js';

/** Any change to the API leaves generated files stale, which is a finding of its own. */
const RULES = rules.filter(({ code }) => !code.startsWith('stale-'));
const OTHER_DEFAULT = { bool: (text) => `${text !== 'true'}`, int: (text) => `${Number(text) + 1}` };
OTHER_DEFAULT.seconds = OTHER_DEFAULT.millis = OTHER_DEFAULT.int;
OTHER_DEFAULT.oneof = (text, { options }) => options.find((option) => option.toLowerCase() !== text.toLowerCase());
OTHER_DEFAULT.string = OTHER_DEFAULT.file = (text) => `${text}x`;

/** With its comment. */
function linesOf({ file, field }) {
  const above = /(\n\t\/\/.*)*\n\t$/.exec(file.text.slice(Math.max(0, field.start - 5000), field.start))[0];
  return { start: field.start - above.length, end: file.text.indexOf('\n', field.end) };
}

/** Each is `[name, expected rule, ...edits]`. */
function* slipsOf(project, { field, parameter }) {
  const { tag, type, options } = parameter;
  const inApi = (span, newText) => ({ file: field.file, span, newText });
  const inFelix = (span, newText) => ({ file: parameter.file, span, newText });
  const { schema, sent } = admittedBy(project, field);
  yield ['parameter removed', 'missing-parameter', inFelix(linesOf(parameter), '')];
  yield ['parameter renamed', 'missing-parameter', inFelix(parameter.field.name, `${parameter.name}X`)];
  const isNamedInCel = field.file.text.includes(`self.${/json:"(\w+)/.exec(field.field.tag.value)[1]}`);
  if (!parameter.name.startsWith('Debug') && !isNamedInCel)
    yield ['field removed', 'parameter-without-field', inApi(linesOf(field), '')];
  if (sent) {
    const [goType, text] = sent === 'boolean' ? ['int', 'int;0'] : ['bool', 'bool;false'];
    yield ['other type', 'parameter-type', inFelix(parameter.field.type, goType), inFelix(spanOf(tag.whole), text)];
  }
  if (sent === 'duration')
    yield ['other unit', 'parameter-type', inFelix(spanOf(tag.type), type === 'millis' ? 'seconds' : 'millis')];
  if (sent === 'integer' && type === 'int') {
    const value = Number(parameter.default);
    const span = { start: tag.whole.offset, end: tag.default.offset };
    yield ['other range', 'parameter-type', inFelix(span, `int(${value}:${value + 1});`)];
  }
  if (type === 'oneof' && valuesOf(field, schema)) {
    const span = { start: tag.options[0].offset, end: spanOf(tag.options.at(-1)).end };
    const { values } = valuesOf(field, schema);
    const isInApi = (option) => values.some((value) => value.toLowerCase() === option.toLowerCase());
    const spare = options.find((each) => isInApi(each) && !/^none$/i.test(each) && each !== parameter.default);
    if (spare) yield ['option removed', 'parameter-values', inFelix(span, options.filter((o) => o !== spare).join())];
    yield ['option added', 'parameter-values', inFelix(span, `${options.join()},Novel`)];
    yield ['stray space', 'invalid-parameter', inFelix(span, options.join(', '))];
  }
  const other = documentedDefaultOf(field) && OTHER_DEFAULT[type]?.(parameter.default, parameter);
  if (other && schema.get('default') === undefined) {
    yield ['other default', 'parameter-default', inFelix(spanOf(tag.default), other)];
    yield ['other comment', 'parameter-default', inApi(documentedDefaultOf(field).span, other)];
  }
}

/** All rules run on the two files. Fields that have a warning already are skipped. */
export function* felixSweep(snapshot, wanted = /./) {
  const [{ links, registry, spec, struct }] = felixSitesIn(indexOf(snapshot));
  const warningsIn = (each) =>
    [spec, struct]
      .flatMap(({ file }) => RULES.flatMap((rule) => applyRule(rule, each, each.file(file.path))))
      .filter(({ severity }) => /error|warning/.test(severity));
  const keyOf = ({ code, message, file }) => `${code} ${file.path} ${message}`;
  const before = warningsIn(snapshot);
  const known = new Set(before.map(keyOf));
  const isFaulty = ({ file, field }) =>
    before.some(({ code, span, ...at }) => {
      const { start, end } = code.includes('parameter') && at.file === file ? linesOf({ file, field }) : {};
      return start <= span.start && span.end <= end;
    });
  for (const link of links.filter(({ field, parameter }) => parameter && !isFaulty(field) && !isFaulty(parameter))) {
    for (const [slip, code, ...edits] of slipsOf(registry.project, link)) {
      if (!wanted.test(slip)) continue;
      const [{ file }] = edits;
      const text = edits.reduceRight(
        (t, { span, newText }) => t.slice(0, span.start) + newText + t.slice(span.end),
        file.text,
      );
      const added = warningsIn(snapshot.with(new Map([[file.path, text]]))).filter((each) => !known.has(keyOf(each)));
      yield { name: link.parameter.name, slip, added, isRight: added.length === 1 && added[0].code === code };
    }
  }
}
