import { pathToFileURL } from 'node:url';
import { DiagnosticSeverity, type Diagnostic as LspDiagnostic } from 'vscode-languageserver';
import {
  bySlip,
  inEditorWords,
  inOrder,
  settingsProblemsOf,
  withRepeatsFolded,
  type Diagnostic,
} from '../service/index.js';
import { groupBy } from '../base/group-by.js';
import { memoize } from '../base/memoize.js';
import type { Installation } from '../workspace/installation.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import { rangeOf, type Folder } from './folder.js';

const SOURCE = 'calico-lsp';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** Diagnostics as the protocol has them, with the mistakes in the settings file, by path. */
export function diagnosticsByPath(
  folder: Folder,
  installation: Installation,
  found: Diagnostic[],
): Map<string, LspDiagnostic[]> {
  const pageOf = memoize((code: string) => pathToFileURL(installation.rulePagePath(code)).href);
  const byPath = new Map<string, LspDiagnostic[]>();
  for (const [file, diagnostics] of groupBy(inOrder(found), (diagnostic) => diagnostic.file)) {
    // The neighbours of a lone file are read for its sake, and are none of the user's business.
    if (!folder.workspace.recursive && !folder.open.has(file.path)) continue;
    // Whoever reads or types a repeat sees it marked, and the list of problems has the slip once.
    const repeats = folder.open.has(file.path) ? bySlip(diagnostics).flatMap((each) => each.slice(1)) : [];
    const hints = repeats.map((each): Diagnostic => ({ ...each, severity: 'hint' }));
    byPath.set(
      file.path,
      inOrder([...withRepeatsFolded(diagnostics), ...hints]).map((diagnostic) => ({
        source: SOURCE,
        range: rangeOf(diagnostic),
        severity: SEVERITIES[diagnostic.severity],
        code: diagnostic.code,
        codeDescription: { href: pageOf(diagnostic.code) },
        message: inEditorWords(diagnostic.message),
        relatedInformation: diagnostic.related?.map((remark) => ({
          location: folder.locationOf(remark),
          message: inEditorWords(remark.message),
        })),
      })),
    );
  }
  const { snapshot } = folder.workspace;
  const file = snapshot.file(SETTINGS_FILE);
  if (file) {
    const problems = settingsProblemsOf(snapshot).map(({ span, message }) => ({
      source: SOURCE,
      range: rangeOf({ file, span }),
      severity: SEVERITIES.error,
      message,
    }));
    byPath.set(file.path, problems);
  }
  return byPath;
}
