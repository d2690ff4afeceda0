// The lint rule that keeps the folders of server/src apart; see docs/architecture.md. Type imports count.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';

/** A folder may import only from those before it. */
export const FOLDERS = [
  ...['base', 'syntax', 'catalog', 'workspace', 'go', 'api', 'edit', 'layers', 'generate', 'refactor', 'rules'],
  ...['features', 'layouts', 'service', 'lsp', 'cli', 'main.ts'],
];
const LIST_OF_LAYOUTS = 'layouts/index.ts';

const known = new Map();

/** The relative imports and re-exports of a text, dynamic ones included. */
function importsOf(file, text) {
  if (known.get(file)?.text !== text) {
    const relatives = ts.preProcessFile(text).importedFiles.filter(({ fileName }) => fileName.startsWith('.'));
    const imports = relatives.map(({ fileName, pos }) => ({
      target: resolve(dirname(file), fileName.replace(/\.js$/, '.ts')),
      at: pos,
    }));
    known.set(file, { text, imports });
  }
  return known.get(file).imports;
}

/** A chain of imports from one file to another, through files that are not `seen`. */
function chain(from, to, seen) {
  if (from === to) return [to];
  if (seen.has(from) || !existsSync(from)) return undefined;
  seen.add(from);
  for (const { target } of importsOf(from, readFileSync(from, 'utf8'))) {
    const rest = chain(target, to, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

export const imports = {
  meta: {
    type: 'problem',
    schema: [],
    messages: {
      cycle: 'This import closes a cycle: {{chain}}.',
      order: '{{from}} may not import {{to}}, which comes after it in the order of folders.',
      layout: `Only ${LIST_OF_LAYOUTS} may import the layout {{layout}} from outside it.`,
      unlisted: '{{from}} has no place in the order of folders. Add it to eslint-imports.js.',
    },
  },
  create({ cwd, filename, sourceCode, report }) {
    const nameOf = (file) => relative(join(cwd, 'server', 'src'), file).replaceAll(sep, '/');
    const layoutOf = (name) => /^layouts\/([^/]+)\//.exec(name)?.[1];
    const own = nameOf(filename);
    const [from] = own.split('/');
    return {
      Program(node) {
        if (!FOLDERS.includes(from)) return report({ node, messageId: 'unlisted', data: { from } });
        const seen = new Set();
        for (const { target, at } of importsOf(filename, sourceCode.text)) {
          const fail = (messageId, data) => report({ loc: sourceCode.getLocFromIndex(at), messageId, data });
          const [to] = nameOf(target).split('/');
          const layout = layoutOf(nameOf(target));
          if (FOLDERS.indexOf(to) > FOLDERS.indexOf(from)) fail('order', { from, to });
          else if (layout && layout !== layoutOf(own) && own !== LIST_OF_LAYOUTS) fail('layout', { layout });
          // A cycle through another folder has an import against the order in it, which is reported there.
          const cycle = to === from && chain(target, filename, seen);
          if (cycle) fail('cycle', { chain: [filename, ...cycle].map(nameOf).join(' → ') });
        }
      },
    };
  },
};
