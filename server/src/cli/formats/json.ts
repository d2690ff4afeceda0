import type { Project } from '../../model/project.js';
import type { Diagnostic } from '../../rules/diagnose.js';
import { kindConcerned } from '../../rules/kind-concerned.js';
import type { Installation } from '../../workspace/installation.js';
import { placeOf } from '../open.js';
import { printableJson } from '../terminal.js';

export function asJson(found: readonly Diagnostic[], _installation: Installation, project: Project): string {
  const diagnostics = found.map((diagnostic) => {
    const { severity, code, message, related = [] } = diagnostic;
    const kind = kindConcerned(project, diagnostic);
    const remarks = related.map((remark) => ({
      path: remark.file.path,
      line: placeOf(remark).line,
      message: remark.message,
    }));
    return { ...placeOf(diagnostic), severity, code, message, kind, related: remarks };
  });
  return printableJson({ diagnostics });
}
