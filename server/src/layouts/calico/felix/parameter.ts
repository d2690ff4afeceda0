// The one model of a Felix parameter, which the layer, the rules, hover and the reference all read.
import { fieldsOf } from '../../../api/kind-types.js';
import type { DeclaredField } from '../../../api/schema/index.js';
import { memoizeWeakly } from '../../../base/memoize.js';
import type { DeclaredType } from '../../../go/package.js';
import type { Field, TypeDeclaration } from '../../../syntax/go/ast.js';
import { unquote } from '../../../syntax/go/strings.js';
import { tagValue } from '../../../syntax/go/struct-tag.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { configTagOf, type ConfigTag } from './config-tag.js';

export const NAME_TAG = 'confignamev1';

/** A field with a `config` tag in Felix's configuration struct. */
export interface Parameter extends DeclaredField {
  /** In the configuration file, and on the way from the syncer. */
  readonly name: string;
  readonly tag: ConfigTag;
  /** Such as `int` or `oneof`. */
  readonly type: string;
  /** A range is `min:max`, however the release writes it. */
  readonly options: readonly string[];
  /** As a user would write it in the environment variable. Empty for Go's zero value. */
  readonly default: string;
  /** Felix reads it in any case, and manifests write it in capitals. */
  readonly environmentVariable: string;
  /** It cannot be set through the API. */
  readonly isLocal: boolean;
  /** It cannot be set to `none`. */
  readonly isRequired: boolean;
  /** Otherwise Felix replaces an invalid value with the default. */
  readonly exitsIfInvalid: boolean;
}

/** A field of the Spec of the Kind that configures Felix. */
export interface Link {
  readonly field: DeclaredField;
  readonly parameter: Parameter | undefined;
}

export function environmentVariableOf(parameterName: string): string {
  return `FELIX_${parameterName}`;
}

/** The name under which the syncer sends a field's value; `-` for a field that it does not send. */
export const parameterNameOf = memoizeWeakly((field: Field) => tagValue(field, NAME_TAG) || field.name.name);

/** Earlier releases write an integer's one range as `int(min,max)`. */
export const hasCommaInRange = memoizeWeakly(({ text }: SourceFile): boolean => {
  const clause = /\bcase "int":([^]*?)\bcase "/.exec(text)?.[1] ?? '';
  return clause.includes('","') && !clause.includes('":"');
});

const parametersIn = memoizeWeakly((file: SourceFile) =>
  memoizeWeakly((declaration: TypeDeclaration): ReadonlyMap<string, Parameter> => {
    const parameters = fieldsOf(declaration).flatMap((field) => {
      const tag = configTagOf(file, field);
      return tag ? parameterOf({ file, field }, tag) : [];
    });
    return new Map(parameters.map((parameter) => [parameter.name.toLowerCase(), parameter]));
  }),
);

/** By name in lower case, as Felix looks them up. */
export function parametersOf({ file, declaration }: DeclaredType): ReadonlyMap<string, Parameter> {
  return parametersIn(file)(declaration);
}

function parameterOf(declared: DeclaredField, tag: ConfigTag): Parameter {
  const { name } = declared.field.name;
  // Felix searches the flags as one text.
  const has = (flag: string): boolean => tag.flags.some(({ text }) => text.includes(flag));
  const options = tag.options.map(({ text }) => unquote(`"${text}"`));
  const isOneRange = tag.type.text === 'int' && options.length === 2 && hasCommaInRange(declared.file);
  return {
    ...declared,
    name,
    tag,
    type: tag.type.text,
    options: isOneRange ? [options.join(':')] : options,
    default: unquote(`"${tag.default?.text ?? ''}"`),
    environmentVariable: environmentVariableOf(name),
    isLocal: has('local'),
    isRequired: has('non-zero'),
    exitsIfInvalid: has('die-on-fail'),
  };
}

/** Each field of a Spec that the syncer sends, with its parameter. */
export function linksOf({ file, declaration }: DeclaredType, parameters: ReadonlyMap<string, Parameter>): Link[] {
  return fieldsOf(declaration)
    .filter((field) => !field.embedded && parameterNameOf(field) !== '-')
    .map((field) => ({ field: { file, field }, parameter: parameters.get(parameterNameOf(field).toLowerCase()) }));
}
