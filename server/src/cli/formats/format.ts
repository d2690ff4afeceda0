import { isAbsolute, relative, sep } from 'node:path';
import type { Diagnostic } from '../../service/index.js';
import type { Installation } from '../../workspace/installation.js';
import { checkoutOf } from '../../workspace/roots.js';
import type { Snapshot } from '../../workspace/snapshot.js';

export interface FormatContext {
  readonly installation: Installation;
  readonly snapshot: Snapshot;
  readonly root: string;
  /** Whether rules were named, which asks for all their fixes. */
  readonly wantsAllFixes: boolean;
}

export type Format = (diagnostics: readonly Diagnostic[], context: FormatContext) => string;

/** Makes paths relative to the repository, where a code host looks for them, also if the root is below it. */
export function pathsInRepository(root: string): (path: string) => string {
  const prefix = relative(checkoutOf(root) ?? root, root).replaceAll(sep, '/');
  return (path) => (prefix && !isAbsolute(path) ? `${prefix}/${path}` : path);
}

const SEVERITIES = ['error', 'warning', 'info', 'hint'];

export function worstFirst(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
