// The one place that chooses which of a repository's commands makes a generated file. Nothing is run.
import { posix } from 'node:path';
import { withIncluded } from '../api/generator-pins.js';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { directoryOf, isWithin, type SourceFile } from '../workspace/source-file.js';

/** What a file is, which is all that a target's name can tell. `code` is any generated Go without a word of its own. */
export type Purpose = keyof typeof TOPICS;

const TOPICS = {
  code: [],
  deepcopy: ['deepcopy', 'go-deepcopy'],
  openapi: ['openapi'],
  clients: ['clients?', 'clientset'],
  conversions: ['conversions?', 'go-conversions'],
  protobuf: ['proto(?:buf)?'],
  reference: ['api-docs', 'apidocs?', 'api-reference'],
  manifests: ['manifests?', 'crds?'],
} as const satisfies Record<string, readonly string[]>;

const GENERAL = ['gen-files', 'generate', 'codegen', 'update-codegen', 'gen'];
const SCRIPTS = ['hack/update-codegen.sh'];

const targetsIn = memoizeWeakly((file: SourceFile): string[] =>
  [...file.text.matchAll(/^([\w.-]+(?: +[\w.-]+)*) *:(?!=)/gm)].flatMap(([, names = '']) => names.split(/ +/)),
);

const commandsIn = memoizeWeakly((snapshot: Snapshot) =>
  memoize((purpose: Purpose) => memoize((directory: string) => commandAbove(snapshot, directory, purpose))),
);

/** The narrowest target of the nearest Makefile above the path, or a script there. Undefined if there is neither. */
export function commandFor(snapshot: Snapshot, path: string, purpose: Purpose = 'code'): string | undefined {
  return commandsIn(snapshot)(purpose)(directoryOf(path));
}

function commandAbove(snapshot: Snapshot, start: string, purpose: Purpose): string | undefined {
  const own = TOPICS[purpose].flatMap((topic) => [`(?:gen|generate|update)[-.]${topic}`, `${topic}(?:-?gen)?`]);
  const patterns = [...own, ...GENERAL, ...(purpose === 'manifests' ? [] : ['generate-codegen'])].map(
    (pattern) => new RegExp(`^${pattern}$`),
  );
  for (let directory = start; ; directory = directoryOf(directory)) {
    const targets = makefilesIn(snapshot, directory).flatMap(targetsIn);
    const target = patterns.map((pattern) => targets.find((each) => pattern.test(each))).find(Boolean);
    if (target) return `make ${directory && `-C ${directory} `}${target}`;
    const script = SCRIPTS.map((each) => posix.join(directory, each)).find((each) => snapshot.file(each));
    if (script && purpose !== 'manifests') return script;
    if (!directory) return undefined;
  }
}

/** The Makefile, and the files at or below its directory that it includes, directly or not. */
function makefilesIn(snapshot: Snapshot, directory: string): SourceFile[] {
  const main = snapshot.file(posix.join(directory, 'Makefile'));
  return main ? withIncluded(snapshot, main).filter(({ path }) => isWithin(directory, path)) : [];
}
