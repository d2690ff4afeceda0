import type { Diagnostic } from '../../rules/diagnose.js';
import { layersTitle } from '../../rules/fix-title.js';
import { kindConcerned } from '../../rules/kind-concerned.js';
import { offeredFixOf } from '../../rules/offered-fix.js';
import { placeOf } from '../open.js';
import { printableJson } from '../terminal.js';
import type { FormatContext } from './format.js';

export function asJson(found: readonly Diagnostic[], context: FormatContext): string {
  const diagnostics = found.map((diagnostic) => {
    const { severity, code, message, related = [] } = diagnostic;
    const kind = kindConcerned(context.project, diagnostic);
    const remarks = related.map((remark) => ({
      path: remark.file.path,
      line: placeOf(remark).line,
      message: remark.message,
    }));
    return {
      ...placeOf(diagnostic),
      severity,
      code,
      message,
      kind,
      related: remarks,
      fix: fixAsJson(diagnostic, context),
    };
  });
  return printableJson({ diagnostics });
}

function fixAsJson(
  diagnostic: Diagnostic,
  { installation, project, wantsAllFixes }: FormatContext,
): object | undefined {
  const { lacks } = diagnostic;
  // Writing each missing layer in memory can take as long as the check itself.
  if (lacks && !wantsAllFixes) return { title: layersTitle(lacks), safe: false };
  const fix = offeredFixOf(diagnostic, project.snapshot, installation.gofmt);
  if (!fix) return undefined;
  const { title, safe, changes } = fix;
  return {
    title,
    safe,
    edits: [...changes.byFile.values()].flat().map((edit) => ({ ...placeOf(edit), newText: edit.newText })),
    newFiles: [...changes.created].map(([path, text]) => ({ path, text })),
  };
}
