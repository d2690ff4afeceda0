import { format, initSync } from '@wasm-fmt/gofmt/web';

/** Formats a file or some declarations. It throws `line:column: message` where Go's own parser objects. */
export type Gofmt = (source: string) => string;

/** The WebAssembly is read and compiled on first use. */
export function gofmtFrom(readWasm: () => Uint8Array<ArrayBuffer>): Gofmt {
  let isLoaded = false;
  return (source) => {
    if (!isLoaded) initSync(readWasm());
    isLoaded = true;
    return format(source);
  };
}
