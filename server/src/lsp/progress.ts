import type { Connection, WorkDoneProgressServerReporter } from 'vscode-languageserver';

/** A progress bar for work that does not wait for the editor to grant one. */
export class Progress {
  private readonly granted: Promise<void>;
  private reporter?: WorkDoneProgressServerReporter;
  private percentage = 0;

  constructor(connection: Connection, title: string) {
    this.granted = connection.window.createWorkDoneProgress().then(
      (reporter) => (this.reporter = reporter).begin(title, 0),
      () => undefined,
    );
  }

  /** Work that starts again does not move the bar back. */
  report(done: number): void {
    if (Math.floor(done * 100) <= this.percentage) return;
    this.percentage = Math.floor(done * 100);
    this.reporter?.report(this.percentage);
  }

  end(): void {
    void this.granted.then(() => this.reporter?.done());
  }
}
