// The words for how a parameter is written in the environment, from the method that describes its type in Felix.
import { memoize, memoizeWeakly } from '../../../../base/memoize.js';
import type { GoPackage } from '../../../../go/package.js';
import type { Project } from '../../../../go/project.js';
import { fieldValue, nameOf, type Composite, type Node } from '../../../../syntax/go/ast.js';
import type { SourceFile } from '../../../../workspace/source-file.js';
import { parsersIn } from '../parameter-types.js';
import type { Parameter } from '../parameter.js';
import { rangesOf } from '../values.js';
import type { Phrase } from './entry.js';
import { codeOf } from './wording.js';

const METHOD = 'SchemaDescription';

interface Describer {
  /** The literal that makes the parser, and the method. */
  readonly parser: { readonly file: SourceFile; readonly literal: Composite };
  readonly file: SourceFile;
  readonly method: string;
  readonly results: readonly Node[];
  /** All the code that the description may depend on. */
  readonly code: string;
}

const describersIn = memoizeWeakly((goPackage: GoPackage) =>
  memoize((type: string): Describer | undefined => {
    const { file: parserFile, span } = parsersIn(goPackage).get(type) ?? {};
    const [literal] = parserFile && span ? parserFile.go.find('composite', span) : [];
    const found = literal && goPackage.method(nameOf(literal.type) ?? '', METHOD);
    const section = found?.file.go.sectionAt(found.span.start);
    if (!parserFile || !span || !literal || !found || !section) return undefined;
    const { file } = found;
    const method = codeOf(file, section);
    const results = file.go.find('return', section).flatMap(({ values }) => values);
    const code = withWhatItNames(goPackage, codeOf(parserFile, span) + method);
    return { parser: { file: parserFile, literal }, file, method, results, code };
  }),
);

function withWhatItNames(goPackage: GoPackage, code: string): string {
  const texts = new Set([code]);
  for (const text of texts) {
    for (const [name] of text.replace(/"(?:[^"\\]|\\.)*"/g, '').matchAll(/(?<![\w.])[a-z]\w{3,}/gi)) {
      const { file, declaration } = goPackage.declared(name) ?? {};
      if (file && declaration && declaration.kind !== 'type') texts.add(codeOf(file, declaration));
    }
  }
  return [...texts].join('\n');
}

export function encodingOf(project: Project, parameter: Parameter): string | Phrase {
  const describer = describersIn(project.packageOf(parameter.file))(parameter.type);
  const stated = describer && statedBy(project, describer, parameter);
  if (stated !== undefined) return stated;
  const key = `${parameter.type} ${describer?.code}`;
  const ranges = parameter.type === 'int' ? rangesOf(parameter) : [];
  const bound = (value: number): string => (value === Infinity ? '2^63-1' : value === -Infinity ? '-2^63' : `${value}`);
  const isBounded = ranges.some(({ min, max }) => Number.isSafeInteger(min) || Number.isSafeInteger(max));
  return isBounded && !parameter.options.some((option) => /\d{16}/.test(option))
    ? { key, varying: ranges.map(({ min, max }) => `[${bound(min)},${bound(max)}]`).join(', ') }
    : { key: `${key} (${parameter.options.join()})` };
}

function statedBy(project: Project, describer: Describer, parameter: Parameter): string | undefined {
  const { parser, file, method, results } = describer;
  const given = (node: Node | undefined): Node | undefined =>
    node?.kind === 'name' && (node.operand ?? node.qualifier) ? fieldValue(parser.literal, node.name) : undefined;
  const textOf = (node: Node | undefined): string | undefined => {
    if (node?.kind === 'binary' && node.operator === '+') {
      const [left, right] = [node.left, node.right].map(textOf);
      return left === undefined || right === undefined ? undefined : left + right;
    }
    if (node?.kind !== 'call')
      return (project.stringOf(file, node) ?? project.stringOf(parser.file, given(node)))?.value;
    const separator = nameOf(node.callee) === 'Join' && parameter.type === 'oneof' && textOf(node.args[1]);
    const options = new Map(parameter.options.map((option) => [option.toLowerCase(), `\`${option}\``]));
    return separator ? [...options.values()].sort().join(separator) : undefined;
  };
  const last = results.at(-1);
  if (results.length === 1) return textOf(last);

  // What is left is a text that quotes the parser's pattern, unless the method has other words for that very one.
  const [format, argument] = last?.kind === 'call' && last.args.length === 2 ? last.args : [];
  const variable = argument?.kind === 'call' && argument.callee.kind === 'name' && given(argument.callee.operand);
  const found = variable && !method.includes(nameOf(variable) ?? '') && project.resolve(parser.file, variable);
  const value = found && 'value' in found.declaration ? found.declaration.value : undefined;
  const pattern = found && value?.kind === 'call' && project.stringOf(found.file, value.args[0]);
  return pattern && results.length === 2 ? textOf(format)?.replace('%s', () => pattern.value) : undefined;
}
