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
}

const [INLINE_CHANGE, DEFAULTS_CHANGE] = ['20260414', '20260603'];
const [LAST_BEFORE_INLINE_CHANGE, LAST_BEFORE_DEFAULTS_CHANGE] = ['20260317', '20260501'];

const itemDefaultsIn = memoizeWeakly(({ text }: DefinitionsFile) =>
  text.includes('&spec.Schema{')
    ? /&spec\.Schema\{\s+SchemaProps: spec\.SchemaProps\{\s+Default:/.test(text)
    : undefined,
);

export function dialectOf(project: Project, file: SourceFile, committed: DefinitionsFile): Dialect {
  const goMod = project.modules.moduleOf(file.directory)?.goMod.text ?? '';
  const date = /k8s\.io\/kube-openapi v0\.0\.0-(\d{8})/.exec(goMod)?.[1];
  const isOld = (last: string, next: string): boolean | undefined =>
    date && (date <= last || date >= next) ? date <= last : undefined;
  const hasItemDefaults = itemDefaultsIn(committed) ?? isOld(LAST_BEFORE_DEFAULTS_CHANGE, DEFAULTS_CHANGE);
  const needsInlineOption = hasItemDefaults === false ? false : isOld(LAST_BEFORE_INLINE_CHANGE, INLINE_CHANGE);
  return { hasItemDefaults, needsInlineOption };
}
