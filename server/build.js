// Bundles the server into dist/, since loading one file is much faster than loading node_modules.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { build } from 'esbuild';
import { writeNotices } from './notices.js';

const { resolve } = createRequire(import.meta.url);
const outdir = join(import.meta.dirname, '..', 'dist');
rmSync(outdir, { recursive: true, force: true });

const options = {
  absWorkingDir: join(import.meta.dirname, '..'),
  outdir,
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  platform: 'node',
  target: 'node20.19',
  metafile: true,
  logLevel: 'warning',
};

// CommonJS starts sooner than a module.
const plain = await build({
  ...options,
  entryPoints: { 'calico-lsp': 'server/src/main.ts', prettier: 'server/src/generate/crd/prettier.ts' },
});
writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');

// Each front is one function expression, for `loadBundle` to call.
const fronts = await build({
  ...options,
  entryPoints: { cli: 'server/src/cli/program.ts', lsp: 'server/src/lsp/server.ts' },
  banner: { js: '(function (module, require, __filename, __dirname) {"use strict";' },
  footer: { js: '})' },
  alias: { 'web-tree-sitter': resolve('web-tree-sitter') },
  external: ['./prettier.js'],
  supported: { 'dynamic-import': false },
  // Only gofmt's default location for its WebAssembly uses it, and we give our own.
  logOverride: { 'empty-import-meta': 'silent' },
});

for (const bundle of ['cli.js', 'lsp.js'].map((name) => join(outdir, name))) {
  setFlagsFromString('--no-lazy');
  // esbuild escapes all but regular expressions, and one character beyond ASCII doubles the source in memory.
  const source = readFileSync(bundle, 'utf8').replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  writeFileSync(bundle, source);
  const script = new Script(source, { filename: basename(bundle) });
  // The bytecode is stamped with the flags, which must be those of a normal run.
  setFlagsFromString('--lazy');
  const bytecode = script.createCachedData();
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(bytecode, crc32(source)));
  writeFileSync(`${bundle}.cache`, Buffer.concat([bytecode, checksum]));
}

const wasmFiles = [
  'web-tree-sitter/web-tree-sitter.wasm',
  'tree-sitter-go/tree-sitter-go.wasm',
  '@wasm-fmt/gofmt/gofmt.wasm',
].map((wasm) => resolve(wasm));
for (const file of wasmFiles) copyFileSync(file, join(outdir, basename(file)));

writeNotices(outdir, [...[plain, fronts].flatMap(({ metafile }) => Object.keys(metafile.inputs)), ...wasmFiles]);
