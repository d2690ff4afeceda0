import { format } from '@wasm-fmt/gofmt/gofmt_binding.js';
import { lazy } from '../../base/memoize.js';

/** Formats a file or some declarations. It throws `line:column: message` where Go's own parser objects. */
export type Gofmt = (source: string) => string;

/** An instance never frees memory, and takes about 30 bytes for each that it formats. A new one starts afresh. */
const MAX_MEMORY = 8 * 2 ** 20;

/** The WebAssembly is read and compiled on first use. */
export function gofmtFrom(readWasm: () => Uint8Array<ArrayBuffer>): Gofmt {
  const compiled = lazy(() => new WebAssembly.Module(readWasm()));
  let running: WebAssembly.Exports | undefined;
  return (source) => {
    if (!running || running.memory.buffer.byteLength > MAX_MEMORY) {
      running = new WebAssembly.Instance(compiled()).exports;
      running._initialize();
    }
    try {
      return format(running, source);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      // An overflow of its small stack leaves the instance unusable.
      running = undefined;
      throw new Error('an expression in it is too long for the built-in gofmt', { cause: error });
    }
  };
}

/** Whether Go's own parser accepts a whole file. A stray bracket at the end stops gofmt before the slow printing. */
export function parses(source: string, gofmt: Gofmt): boolean {
  try {
    gofmt(`${source}\n)`);
    return false;
  } catch (error) {
    return (error as Error).message === `${source.split('\n').length + 1}:1: expected declaration, found ')'`;
  }
}
