// The baseline: parse every Go file of a checkout with tree-sitter, and do nothing with the trees.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Language, Parser } from 'web-tree-sitter';

function goFilesUnder(directory) {
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) return entry.name === '.git' ? [] : goFilesUnder(path);
    return entry.isFile() && entry.name.endsWith('.go') ? [path] : [];
  });
}

await Parser.init();
const parser = new Parser();
parser.setLanguage(await Language.load(createRequire(import.meta.url).resolve('tree-sitter-go/tree-sitter-go.wasm')));
const sources = goFilesUnder(process.argv[2]).map((path) => readFileSync(path, 'utf8'));

// Only the parsing is timed, which makes the baseline as hard to beat as it can be.
const start = performance.now();
for (const source of sources) parser.parse(source).delete();
console.log(JSON.stringify({ files: sources.length, milliseconds: performance.now() - start }));
