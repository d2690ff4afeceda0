// Bundles the server into dist/, since loading one file is much faster than loading node_modules.
import { copyFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { writeNotices } from './notices.js';

const outdir = join(import.meta.dirname, '..', 'dist');
rmSync(outdir, { recursive: true, force: true });

const { metafile } = await build({
  absWorkingDir: join(import.meta.dirname, '..'),
  entryPoints: { 'calico-lsp': join(import.meta.dirname, 'src', 'main.ts') },
  outdir,
  bundle: true,
  splitting: true,
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // The bundled CommonJS libraries require Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  metafile: true,
  logLevel: 'warning',
});

const wasmFiles = [
  'web-tree-sitter/web-tree-sitter.wasm',
  'tree-sitter-go/tree-sitter-go.wasm',
  '@wasm-fmt/gofmt/gofmt.wasm',
].map((wasm) => createRequire(import.meta.url).resolve(wasm));
for (const file of wasmFiles) copyFileSync(file, join(outdir, basename(file)));

writeNotices(outdir, [...Object.keys(metafile.inputs), ...wasmFiles]);
