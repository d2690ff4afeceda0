import type { Connection, WorkDoneProgressServerReporter } from 'vscode-languageserver';

/** A progress bar for work that does not wait for the editor to grant one. It appears with the first report. */
export class Progress {
  private granted?: Promise<void>;
  private reporter?: WorkDoneProgressServerReporter;
  private percentage = 0;

  constructor(
    private readonly connection: Connection,
    private readonly title: string,
  ) {}

  /** Work that starts again does not move the bar back. */
  report(done: number): void {
    this.granted ??= this.connection.window.createWorkDoneProgress().then(
      (reporter) => (this.reporter = reporter).begin(this.title, this.percentage),
      () => undefined,
    );
    if (Math.floor(done * 100) <= this.percentage) return;
    this.percentage = Math.floor(done * 100);
    this.reporter?.report(this.percentage);
  }

  end(): void {
    void this.granted?.then(() => this.reporter?.done());
  }
}
