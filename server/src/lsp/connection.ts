import { Console } from 'node:console';
import {
  createConnection,
  ErrorCodes,
  LSPErrorCodes,
  Message,
  StreamMessageReader,
  StreamMessageWriter,
  type Connection,
} from 'vscode-languageserver/node';

/** The connection on standard input and output, with what holds for every request. */
export function connect(): Connection {
  // Whatever a library prints would be taken for a message.
  globalThis.console = new Console(process.stderr);

  class Writer extends StreamMessageWriter {
    override write(message: Message): Promise<void> {
      // Editors differ in what they show of a failed request, and most keep a log.
      if (Message.isResponse(message) && message.error?.code === ErrorCodes.InternalError)
        connection.console.error(message.error.message);
      return super.write(message);
    }
  }

  const error = { code: LSPErrorCodes.RequestCancelled, message: 'The request was cancelled.' };
  const connection = createConnection(new StreamMessageReader(process.stdin), new Writer(process.stdout), {
    cancelUndispatched: (message) =>
      Message.isRequest(message) ? { jsonrpc: '2.0', id: message.id, error } : undefined,
  });
  // A fault in a timer, such as the watcher's, is no reason to leave the editor without a server.
  process.on('uncaughtException', (fault) => connection.console.error(`A task failed: ${fault.stack}`));
  // The library sees to this only for streams that it wraps itself.
  let status = 1;
  connection.onShutdown(() => void (status = 0));
  process.stdin.on('end', () => process.exit(status));
  return connection;
}
