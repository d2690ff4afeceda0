import { fixFor, kindOfFinding, type Diagnostic } from '../../service/index.js';
import { placeOf } from '../open.js';
import { printableJson } from '../terminal.js';
import type { FormatContext } from './format.js';

export function asJson(found: readonly Diagnostic[], context: FormatContext): string {
  const diagnostics = found.map((diagnostic) => {
    const { severity, code, message, related = [] } = diagnostic;
    const kind = kindOfFinding(context.snapshot, diagnostic);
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
  { installation, snapshot, wantsAllFixes }: FormatContext,
): object | undefined {
  const fix = fixFor(snapshot, diagnostic, { gofmt: installation.gofmt, withLayers: wantsAllFixes });
  if (!fix?.changes) return fix;
  const { title, safe, changes } = fix;
  return {
    title,
    safe,
    edits: [...changes.byFile.values()].flat().map((edit) => ({ ...placeOf(edit), newText: edit.newText })),
    newFiles: [...changes.created].map(([path, text]) => ({ path, text })),
  };
}
