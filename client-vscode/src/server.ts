import { existsSync } from 'node:fs';
import {
  commands,
  EventEmitter,
  extensions,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type ExtensionContext,
  type LogOutputChannel,
} from 'vscode';
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  LanguageClient,
  PrepareRenameRequest,
  RevealOutputChannelOn,
  TransportKind,
  type Middleware,
} from 'vscode-languageclient/node';
import { isBesideGopls } from './gopls.js';
import type { KindTarget } from './protocol.js';

/** The client's half of one of the server's commands: its prompts, and what it shows. */
export type Action = (target?: Partial<KindTarget>) => Promise<void>;

/** By name, since other extensions give Helm templates and manifests languages of their own. */
export const SYNCED_FILES = { scheme: 'file', pattern: '**/*.{go,mod,yaml,yml,patch}' };

export const SHOW_RULE = 'calico-lsp.showRule';

/** The language server, across restarts. It runs on the editor's own Node.js. */
export class Server {
  private readonly indexed = new EventEmitter<void>();
  /** Fires when the server has caught up with the files. */
  readonly onIndexed = this.indexed.event;
  private client?: LanguageClient;
  private started = Promise.resolve();

  constructor(
    private readonly context: ExtensionContext,
    private readonly output: LogOutputChannel,
    /** By the name of the server's command, which lenses and code actions carry. */
    private readonly actions: ReadonlyMap<string, Action>,
  ) {
    context.subscriptions.push(
      extensions.onDidChange(() => this.announceGopls()),
      workspace.onDidChangeConfiguration((change) => {
        const needsRestart = ['serverPath', 'codeLens'].some((key) => change.affectsConfiguration(`calico-lsp.${key}`));
        if (needsRestart) void this.restart();
        else this.announceGopls();
      }),
    );
  }

  restart(): Promise<void> {
    return (this.started = this.started.then(() => this.stop()).then(() => this.start()));
  }

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => this.output.warn(String(error)));
  }

  async running(): Promise<LanguageClient> {
    await this.started;
    if (this.client?.isRunning()) return this.client;
    throw new Error(
      'calico-lsp is not running. "Calico: Show Output" says why, and "Calico: Restart Server" starts it.',
    );
  }

  async request<Result>(method: string, params: object = {}): Promise<Result> {
    return (await this.running()).sendRequest<Result>(method, params);
  }

  execute<Result>(command: string, argument: object): Promise<Result> {
    return this.request(ExecuteCommandRequest.method, { command, arguments: [argument] });
  }

  private async start(): Promise<void> {
    const module =
      workspace.getConfiguration('calico-lsp').get<string>('serverPath') ||
      this.context.asAbsolutePath('server/dist/calico-lsp.js');
    if (!existsSync(module)) return this.reportFailure(`There is no server at ${module}.`);
    const client = new LanguageClient(
      'calico-lsp',
      'Calico API Types',
      { module, transport: TransportKind.stdio },
      {
        documentSelector: [SYNCED_FILES],
        outputChannel: this.output,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: () => ({ besideGopls: isBesideGopls(), notifyIndexed: true, writePlans: true }),
        middleware: this.middleware(),
      },
    );
    client.onNotification('calico/indexed', () => this.indexed.fire());
    this.client = client;
    await client.start().catch(() => this.reportFailure(`The server at ${module} did not start.`));
  }

  private middleware(): Middleware {
    return {
      executeCommand: (command, args, next): unknown => {
        const action = this.actions.get(command);
        return action ? action(args[0] as KindTarget | undefined) : next(command, args);
      },
      // A link to a rule's page would open its Markdown source.
      handleDiagnostics: (uri, diagnostics, next) => {
        for (const { code } of diagnostics) {
          if (typeof code !== 'object' || code.target.scheme !== 'file') continue;
          const query = encodeURIComponent(JSON.stringify([code.target.fsPath]));
          code.target = Uri.from({ scheme: 'command', path: SHOW_RULE, query });
        }
        next(uri, diagnostics);
      },
      provideCodeLenses: (document, token, next) =>
        workspace.getConfiguration('calico-lsp').get('codeLens') ? next(document, token) : [],
      // Rename Symbol goes the way of Rename Kind, or it would leave moved files unsaved and list nothing.
      provideRenameEdits: async (document, position, newName) => {
        const { code2ProtocolConverter } = await this.running();
        const target = code2ProtocolConverter.asTextDocumentPositionParams(document, position);
        if (!(await this.request(PrepareRenameRequest.method, target))) return null;
        void this.actions.get('calico.renameKind')?.({ ...target, newName });
        return new WorkspaceEdit();
      },
    };
  }

  private announceGopls(): void {
    const settings = { calico: { besideGopls: isBesideGopls() } };
    if (this.client?.isRunning())
      void this.client.sendNotification(DidChangeConfigurationNotification.type, { settings });
  }

  private reportFailure(problem: string): void {
    const message = `${problem} Correct or clear the setting calico-lsp.serverPath, or install the extension again.`;
    this.output.error(message);
    void window
      .showErrorMessage(message, 'Open Settings')
      .then((choice) => choice && commands.executeCommand('workbench.action.openSettings', 'calico-lsp.serverPath'));
  }
}
