// TypeScript has WebAssembly's types only among those of a browser, and the package has none for its binding.
declare namespace WebAssembly {
  type Exports = { _initialize(): void; memory: { buffer: ArrayBuffer } };
  const Module: new (bytes: Uint8Array) => object;
  const Instance: new (module: object) => { exports: Exports };
  const RuntimeError: ErrorConstructor;
}

declare module '@wasm-fmt/gofmt/gofmt_binding.js' {
  export function format(running: WebAssembly.Exports, source: string): string;
}
