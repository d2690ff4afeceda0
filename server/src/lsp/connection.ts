import { Console } from 'node:console';
import {
  createConnection,
  ErrorCodes,
  LSPErrorCodes,
  Message,
  StreamMessageReader,
  StreamMessageWriter,
  type Connection,
  type MessageStrategy,
  type MessageWriter,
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

  const writer = new Writer(process.stdout);
  const error = { code: LSPErrorCodes.RequestCancelled, message: 'The request was cancelled.' };
  const connection = createConnection(new StreamMessageReader(process.stdin), writer, {
    messageStrategy: lifeCycle(writer),
    connectionStrategy: {
      cancelUndispatched: (message) =>
        Message.isRequest(message) ? { jsonrpc: '2.0', id: message.id, error } : undefined,
    },
  });
  // A fault in a timer, such as the watcher's, is no reason to leave the editor without a server.
  process.on('uncaughtException', (fault) => connection.console.error(`A task failed: ${fault.stack}`));
  // The library sees to this only for streams that it wraps itself.
  let status = 1;
  connection.onShutdown(() => void (status = 0));
  process.stdin.on('end', () => process.exit(status));
  // Nobody is left to tell, and trying to would throw from the handler above.
  process.stdout.on('error', () => process.exit(status));
  return connection;
}

/** Only `exit` counts before `initialize` and after `shutdown`. The library leaves that to each server. */
function lifeCycle(writer: MessageWriter): MessageStrategy {
  let phase: 'new' | 'running' | 'stopped' = 'new';
  const objectionTo = (method: string): { code: number; message: string } | undefined => {
    if (phase === 'stopped') return { code: ErrorCodes.InvalidRequest, message: 'The server has been shut down.' };
    if (phase === 'new' && method !== 'initialize')
      return { code: ErrorCodes.ServerNotInitialized, message: 'The server has not been initialized.' };
    if (phase === 'running' && method === 'initialize')
      return { code: ErrorCodes.InvalidRequest, message: 'The server is initialized already.' };
    return undefined;
  };
  return {
    handleMessage(message, next) {
      if (Message.isNotification(message) && message.method !== 'exit' && phase !== 'running') return;
      if (!Message.isRequest(message)) return next(message);
      const error = objectionTo(message.method);
      if (error) return writer.write({ jsonrpc: '2.0', id: message.id, error } as Message);
      phase = message.method === 'shutdown' ? 'stopped' : 'running';
      return next(message);
    },
  };
}
