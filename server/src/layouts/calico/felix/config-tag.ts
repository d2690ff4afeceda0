// The value of a `config` tag: `type(option,option);default;flag,flag`.
import type { Field } from '../../../syntax/go/ast.js';
import { partOf, splitAt } from '../../../syntax/markers/source.js';
import type { Source } from '../../../syntax/markers/types.js';
import type { SourceFile } from '../../../workspace/source-file.js';

export const CONFIG_TAG = 'config';

/** Its parts are as written, with any escapes of the Go string. */
export interface ConfigTag {
  readonly whole: Source;
  readonly type: Source;
  /** Empty without brackets. */
  readonly options: readonly Source[];
  /** Undefined without the first semicolon. */
  readonly default: Source | undefined;
  /** Empty without the second semicolon. */
  readonly flags: readonly Source[];
  /** Felix panics at start on any other. */
  readonly isWellFormed: boolean;
}

const PARTS = /^(?<type>[^;(]*)(?:\((?<options>[^)]*)(?<close>\))?)?(?:;(?<value>[^;]*)(?:;(?<flags>[^;]*))?)?/d;
const IN_TAG = new RegExp(String.raw`(?<=[\x60\s]${CONFIG_TAG}:")(?:[^"\\]|\\.)*`);

/** It also reads one that is half typed. */
export function parseConfigTag(whole: Source): ConfigTag {
  const match = PARTS.exec(whole.text);
  const [type = whole, options, value, flags] = ['type', 'options', 'value', 'flags'].map((name) => {
    const range = match?.indices?.groups?.[name];
    return range && partOf(whole, ...range);
  });
  return {
    whole,
    type,
    options: options ? splitAt(options, ',') : [],
    default: value,
    flags: flags ? splitAt(flags, ',') : [],
    isWellFormed: type.text !== '' && value !== undefined && match?.[0] === whole.text,
  };
}

/** Undefined where Felix sees no such tag, or an empty one. */
export function configTagOf(file: SourceFile, { tag }: Field): ConfigTag | undefined {
  const match = tag && IN_TAG.exec(file.text.slice(tag.start, tag.end));
  return match?.[0] && tag ? parseConfigTag({ text: match[0], offset: tag.start + match.index }) : undefined;
}
