import { setTimeout as delay } from 'node:timers/promises';
import type { Connection, Diagnostic as LspDiagnostic } from 'vscode-languageserver';
import {
  diagnoseInSteps,
  isAboutStaleFiles,
  kindsIn,
  markerFindingsIn,
  withOnePerFile,
  withStaleFiles,
  type Diagnostic,
} from '../service/index.js';
import type { Installation } from '../workspace/installation.js';
import type { SourceFile } from '../workspace/source-file.js';
import { diagnosticsByPath } from './diagnostics.js';
import type { Folder } from './folder.js';
import { Progress } from './progress.js';
import { inSlices } from './slices.js';

/** An editor sends a request right after the change that led to it, and that request goes first. */
const YIELD_MS = 1;
/** The other files wait for a pause in the typing. */
const PAUSE_MS = 150;
/** Running the generators has steps too long to take between two keys. */
const GENERATOR_PAUSE_MS = 600;
/** With fewer, the index is too quick for a file's first diagnostics to be worth sending in two parts. */
const MANY_FILES = 1000;

interface State {
  /** The paths of the buffers that have changed since their diagnostics were sent. */
  readonly edited: Set<string>;
  /** What the editor holds now, by path. */
  readonly sent: Map<string, { uri: string; json: string; diagnostics: readonly LspDiagnostic[] }>;
  isStale: boolean;
  /** The findings on generated files, as the generators last gave them. */
  counted?: readonly Diagnostic[];
  /** The texts of the code lenses, at the last analysis. */
  lenses?: string;
  /** Until the first time that all diagnostics are out. */
  indexing?: Progress;
}

/** Analyses folders in the background: first the buffers being typed in, then everything. */
export class Publisher {
  /** Only for a client that asks, since others complain of a notification that they do not know. */
  notifiesIndexed = false;
  refreshesLenses = false;
  onIdle?: () => void;
  private readonly states = new Map<Folder, State>();
  private running?: Promise<void>;
  private waiters = 0;
  private changes = 0;
  private wake?: () => void;

  constructor(
    private readonly connection: Connection,
    private readonly installation: Installation,
  ) {}

  schedule(folder: Folder, editedPath?: string): void {
    const state = this.states.get(folder) ?? {
      edited: new Set(),
      sent: new Map(),
      isStale: true,
      indexing: new Progress(this.connection, 'Indexing Kinds'),
    };
    this.states.set(folder, state);
    state.isStale = true;
    if (editedPath !== undefined) state.edited.add(editedPath);
    this.changes++;
    this.wake?.();
    this.running ??= this.run();
  }

  withdraw(folder: Folder): void {
    for (const { uri } of this.states.get(folder)?.sent.values() ?? [])
      void this.connection.sendDiagnostics({ uri, diagnostics: [] });
    this.states.get(folder)?.indexing?.end();
    this.states.delete(folder);
    this.running ??= this.run();
  }

  /** The diagnostics that the editor holds for a file. */
  sentFor(folder: Folder, path: string): readonly LspDiagnostic[] {
    return this.states.get(folder)?.sent.get(path)?.diagnostics ?? [];
  }

  /** Resolves once everything scheduled so far has been sent. */
  async settled(): Promise<void> {
    this.waiters++;
    this.wake?.();
    await this.running;
    this.waiters--;
  }

  private async run(): Promise<void> {
    for (;;) {
      await this.quiet();
      const stale = [...this.states].filter(([, state]) => state.isStale);
      const [folder, state] = stale.find(([, each]) => each.edited.size > 0) ?? stale[0] ?? [];
      if (!folder || !state) break;
      try {
        folder.watch(() => this.schedule(folder));
        await (state.edited.size > 0 ? this.publishEdited(folder, state) : this.publishAll(folder, state));
      } catch (error) {
        state.isStale = false;
        this.log('Indexing', error);
      }
      if (state.isStale) continue;
      state.indexing?.end();
      state.indexing = undefined;
    }
    this.running = undefined;
    this.onIdle?.();
    if (this.notifiesIndexed) void this.connection.sendNotification('calico/indexed');
  }

  private async publishEdited(folder: Folder, state: State): Promise<void> {
    for (const path of state.edited) {
      const file = folder.open.has(path) ? folder.workspace.snapshot.file(path) : undefined;
      if (file && state.indexing && !state.sent.has(path)) await this.publishMarkerFindings(folder, state, file);
      if (file && folder.workspace.snapshot.file(path) !== file) return;
      const found = file && (await this.analyse(folder, state, file));
      if (file && !found) return;
      state.edited.delete(path);
      // Even with nothing new, since an editor may be waiting to hear about this version.
      if (found) this.send(folder, state, path, this.byPath(folder, found).get(path) ?? []);
    }
    if (this.waiters === 0 && !state.indexing) await this.sleep(PAUSE_MS);
  }

  private async publishMarkerFindings(folder: Folder, state: State, file: SourceFile): Promise<void> {
    const { snapshot } = folder.workspace;
    if (snapshot.files.length < MANY_FILES) return;
    const early = await inSlices(markerFindingsIn(snapshot, file), this.isCurrent(folder));
    const found = early && diagnosticsByPath(folder, this.installation, early).get(file.path);
    if (found) this.send(folder, state, file.path, found);
  }

  private async publishAll(folder: Folder, state: State): Promise<void> {
    const found = await this.analyse(folder, state);
    if (!found) return;
    state.isStale = false;
    this.sendAll(folder, state, this.byPath(folder, found));
    state.indexing?.end();
    state.indexing = undefined;
    if (this.refreshesLenses) this.refreshLenses(folder, state);
    await this.publishStaleFiles(folder, state, found);
  }

  /** A lens counts layers in other files, and an editor asks again only when its own file changes. */
  private refreshLenses(folder: Folder, state: State): void {
    const before = state.lenses;
    state.lenses = JSON.stringify(kindsIn(folder.workspace.snapshot).map(({ name, summary }) => [name, summary]));
    if (before !== undefined && before !== state.lenses)
      this.connection.sendRequest('workspace/codeLens/refresh').catch(() => undefined);
  }

  private async publishStaleFiles(folder: Folder, state: State, found: readonly Diagnostic[]): Promise<void> {
    const { snapshot, recursive } = folder.workspace;
    const isCurrent = this.isCurrent(folder);
    if (this.waiters === 0 && !state.isStale) await this.sleep(GENERATOR_PAUSE_MS);
    // Work for another folder goes first, and this one has its turn again.
    state.isStale ||= [...this.states.values()].some(({ edited }) => edited.size > 0);
    if (state.isStale || !recursive || !isCurrent()) return;
    const complete = await inSlices(withStaleFiles(snapshot, found), isCurrent);
    if (!complete) return;
    state.counted = complete.filter(isAboutStaleFiles);
    this.sendAll(folder, state, diagnosticsByPath(folder, this.installation, complete));
  }

  /** Until the generators have run again, a file that has not changed keeps the finding that they gave it. */
  private byPath(folder: Folder, found: readonly Diagnostic[]): Map<string, LspDiagnostic[]> {
    const { snapshot } = folder.workspace;
    const kept = this.states.get(folder)?.counted?.filter(({ file }) => snapshot.file(file.path) === file) ?? [];
    const fresh = found.filter((each) => !isAboutStaleFiles(each) || !kept.some(({ file }) => file === each.file));
    return diagnosticsByPath(folder, this.installation, [...withOnePerFile(fresh), ...kept]);
  }

  private sendAll(folder: Folder, state: State, found: Map<string, LspDiagnostic[]>): void {
    for (const path of new Set([...state.sent.keys(), ...found.keys()])) {
      const diagnostics = found.get(path) ?? [];
      const { uri = folder.uriOf(path), json = '[]' } = state.sent.get(path) ?? {};
      if (json !== JSON.stringify(diagnostics) || uri !== folder.uriOf(path))
        this.send(folder, state, path, diagnostics);
    }
  }

  /** Undefined if the text changed meanwhile. What was learnt of unchanged files is kept, so little is lost. */
  private async analyse(folder: Folder, state: State, only?: SourceFile): Promise<Diagnostic[] | undefined> {
    const { snapshot } = folder.workspace;
    const steps = diagnoseInSteps(snapshot, only, {
      progressed: (done) => state.indexing?.report(done),
      failed: ({ code }, error) => this.log(`The rule ${code}`, error),
    });
    return inSlices(steps, this.isCurrent(folder));
  }

  /** A test of whether the folder is still as it is now. */
  private isCurrent(folder: Folder): () => boolean {
    const { snapshot } = folder.workspace;
    return () => folder.workspace.snapshot === snapshot && this.states.has(folder);
  }

  private send(folder: Folder, state: State, path: string, diagnostics: LspDiagnostic[]): void {
    const [uri, before] = [folder.uriOf(path), state.sent.get(path)?.uri];
    // A file that is opened through a link has another URI than it had while closed.
    if (before !== undefined && decodeURIComponent(before) !== decodeURIComponent(uri))
      void this.connection.sendDiagnostics({ uri: before, diagnostics: [] });
    state.sent.set(path, { uri, json: JSON.stringify(diagnostics), diagnostics });
    void this.connection.sendDiagnostics({ uri, version: folder.open.get(path)?.version, diagnostics });
  }

  private async quiet(): Promise<void> {
    for (let seen = -1; seen !== this.changes; await delay(YIELD_MS)) seen = this.changes;
  }

  /** Ends early when there is new work, or someone waits for the result. */
  private sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  private log(what: string, error: unknown): void {
    this.connection.console.error(`${what} failed: ${error instanceof Error ? error.stack : String(error)}`);
  }
}
