import type { Diagnostic } from '../../rules/diagnose.js';
import { placeOf } from '../open.js';

export function asJson(found: readonly Diagnostic[]): string {
  const diagnostics = found.map((diagnostic) => {
    const { severity, code, message, kind, related = [] } = diagnostic;
    const remarks = related.map((remark) => ({
      path: remark.file.path,
      line: placeOf(remark).line,
      message: remark.message,
    }));
    return { ...placeOf(diagnostic), severity, code, message, kind, related: remarks };
  });
  return JSON.stringify({ diagnostics }, undefined, 2);
}
