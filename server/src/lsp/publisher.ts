import { setImmediate as nextTurn } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import {
  DiagnosticSeverity,
  type Connection,
  type Diagnostic as LspDiagnostic,
  type WorkDoneProgressServerReporter,
} from 'vscode-languageserver';
import { indexInSteps } from '../layouts/index.js';
import { applyRule, inOrder, settingsProblemsOf, type Diagnostic } from '../rules/diagnose.js';
import { rules } from '../rules/index.js';
import type { Installation } from '../workspace/installation.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { rangeOf, type Folder } from './folder.js';

const SOURCE = 'calico-lsp';
/** How long the analysis may run before it lets requests through. */
const SLICE_MS = 8;

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** Analyses folders in the background, and sends the diagnostics of each file whose findings have changed. */
export class Publisher {
  private readonly stale = new Set<Folder>();
  /** What the editor holds now, as JSON by URI. */
  private readonly sent = new Map<Folder, Map<string, string>>();
  private running?: Promise<void>;

  constructor(
    private readonly connection: Connection,
    private readonly installation: Installation,
  ) {}

  schedule(folder: Folder): void {
    this.stale.add(folder);
    this.running ??= this.run();
  }

  withdraw(folder: Folder): void {
    this.stale.delete(folder);
    this.send(folder, new Map());
    this.sent.delete(folder);
  }

  /** Resolves once everything scheduled so far has been sent. */
  async settled(): Promise<void> {
    await this.running;
  }

  private async run(): Promise<void> {
    await nextTurn();
    while (this.stale.size > 0) {
      for (const folder of [...this.stale]) {
        await this.publish(folder).catch((error: unknown) => {
          this.stale.delete(folder);
          this.log('Indexing', error);
        });
      }
    }
    this.running = undefined;
  }

  private async publish(folder: Folder): Promise<void> {
    folder.watch(() => this.schedule(folder));
    const { snapshot } = folder.workspace;
    const progress = this.sent.has(folder) ? undefined : this.startProgress();
    const diagnostics: Diagnostic[] = [];
    try {
      let sliceStart = performance.now();
      for (const done of this.analyse(snapshot, diagnostics)) {
        if (performance.now() - sliceStart < SLICE_MS) continue;
        progress?.reporter?.report(Math.floor(done * 100));
        await nextTurn();
        // The work on unchanged files is kept with those files, so starting again costs little.
        if (folder.workspace.snapshot !== snapshot || !this.stale.has(folder)) return;
        sliceStart = performance.now();
      }
      this.stale.delete(folder);
      this.send(folder, this.byUri(folder, snapshot, inOrder(diagnostics)));
    } finally {
      progress?.end();
    }
  }

  private *analyse(snapshot: Snapshot, diagnostics: Diagnostic[]): Generator<number> {
    yield* indexInSteps(snapshot);
    for (const rule of rules) {
      try {
        diagnostics.push(...applyRule(rule, snapshot));
      } catch (error) {
        this.log(`The rule ${rule.code}`, error);
      }
      yield 1;
    }
  }

  /** The analysis does not wait for the editor to grant the progress bar. */
  private startProgress(): { reporter?: WorkDoneProgressServerReporter; end(): void } {
    const progress: ReturnType<Publisher['startProgress']> = {
      end: () => void granted.then(() => progress.reporter?.done()),
    };
    const granted = this.connection.window.createWorkDoneProgress().then(
      (reporter) => (progress.reporter = reporter).begin('Indexing Kinds', 0),
      () => undefined,
    );
    return progress;
  }

  private byUri(folder: Folder, snapshot: Snapshot, diagnostics: readonly Diagnostic[]): Map<string, LspDiagnostic[]> {
    const byUri = new Map<string, LspDiagnostic[]>();
    const add = (path: string, diagnostic: LspDiagnostic): void => {
      // The neighbours of a lone file are read for its sake, and are none of the user's business.
      if (!folder.workspace.recursive && !folder.openUris.has(path)) return;
      const uri = folder.uriOf(path);
      if (!byUri.has(uri)) byUri.set(uri, []);
      byUri.get(uri)?.push({ ...diagnostic, source: SOURCE });
    };
    for (const diagnostic of diagnostics) {
      const { code, message, severity, related } = diagnostic;
      add(diagnostic.file.path, {
        range: rangeOf(diagnostic),
        severity: SEVERITIES[severity],
        code,
        codeDescription: { href: pathToFileURL(this.installation.rulePagePath(code)).href },
        message,
        relatedInformation: related?.map((remark) => ({
          location: folder.locationOf(remark),
          message: remark.message,
        })),
      });
    }
    const file = snapshot.file(SETTINGS_FILE);
    for (const { span, message } of settingsProblemsOf(snapshot)) {
      if (file) add(file.path, { range: rangeOf({ file, span }), severity: DiagnosticSeverity.Error, message });
    }
    return byUri;
  }

  private send(folder: Folder, byUri: Map<string, LspDiagnostic[]>): void {
    const before = this.sent.get(folder) ?? new Map<string, string>();
    const after = new Map([...byUri].map(([uri, diagnostics]) => [uri, JSON.stringify(diagnostics)]));
    this.sent.set(folder, after);
    for (const uri of new Set([...before.keys(), ...after.keys()])) {
      if (before.get(uri) !== after.get(uri))
        void this.connection.sendDiagnostics({ uri, diagnostics: byUri.get(uri) ?? [] });
    }
  }

  private log(what: string, error: unknown): void {
    this.connection.console.error(`${what} failed: ${error instanceof Error ? error.stack : String(error)}`);
  }
}
