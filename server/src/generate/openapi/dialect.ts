// Where openapi-gen's releases differ. The committed file decides, since a repository may run another than it requires.
import { memoizeWeakly } from '../../base/memoize.js';
import type { Project } from '../../go/project.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { DefinitionsFile } from './committed.js';

export interface Dialect {
  /** Before June 2026, the items of lists and maps got their zero values as defaults. Undefined if nothing shows it. */
  readonly hasItemDefaults: boolean | undefined;
  /** Before April 2026, `,inline` inlined a field. Since then an embedded field does whose tag gives no name. */
  readonly needsInlineOption: boolean | undefined;
  /** Until the summer of 2023, a struct had an empty default even if it unmarshals itself. */
  readonly defaultsEveryStruct: boolean;
}

/** The dates of the last release known to be before a change, and of the first known to have it. */
type Change = readonly [last: string, first: string];

const STRUCT_DEFAULTS: Change = ['20230717', '20231010'];
const INLINING: Change = ['20260317', '20260414'];
const ITEM_DEFAULTS: Change = ['20260501', '20260603'];

/** Whether the required kube-openapi is older. Undefined where none is required, or one between the two dates. */
function precedes(goMod: SourceFile | undefined, [last, first]: Change): boolean | undefined {
  // A replacement follows the requirement.
  const date = goMod && [...goMod.text.matchAll(/k8s\.io\/kube-openapi v0\.0\.0-(\d{8})/g)].at(-1)?.[1];
  return date && (date <= last || date >= first) ? date <= last : undefined;
}

const itemDefaultsIn = memoizeWeakly(({ text }: DefinitionsFile) =>
  text.includes('&spec.Schema{')
    ? /&spec\.Schema\{\s+SchemaProps: spec\.SchemaProps\{\s+Default:/.test(text)
    : undefined,
);

const defaultsTimeIn = memoizeWeakly(({ text }: DefinitionsFile) =>
  /Default: +map\[string\]interface\{\}\{\},\s+Ref: +ref\("k8s\.io\/apimachinery\/pkg\/apis\/meta\/v1\.Time"/.test(
    text,
  ),
);

export function dialectOf(project: Project, file: SourceFile, committed: DefinitionsFile): Dialect {
  const goMod = project.modules.moduleOf(file.directory)?.goMod;
  const hasItemDefaults = itemDefaultsIn(committed) ?? precedes(goMod, ITEM_DEFAULTS);
  const defaultsEveryStruct = !!hasItemDefaults && (defaultsTimeIn(committed) || !!precedes(goMod, STRUCT_DEFAULTS));
  return {
    hasItemDefaults,
    defaultsEveryStruct,
    needsInlineOption: hasItemDefaults === false ? false : precedes(goMod, INLINING),
  };
}

/** Whether a change to go.mod takes the generator past the form that the file has. */
export function outgrows(committed: DefinitionsFile, before: SourceFile, after: SourceFile): boolean {
  const isCrossed = precedes(before, ITEM_DEFAULTS) !== false && precedes(after, ITEM_DEFAULTS) === false;
  return isCrossed && before.includes('k8s.io/kube-openapi') && itemDefaultsIn(committed) === true;
}
