// What a repository does with openapi-gen's report of API rule violations, going by the script that runs it.
import { posix } from 'node:path';
import { memoizeWeakly } from '../../base/memoize.js';
import { projectOf } from '../../go/project.js';
import { listing } from '../../workspace/listing.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';

export interface Report {
  /**
   * - `filtered`: the script fails on a violation that the list lacks.
   * - `compared`: it fails unless the list has exactly the violations, as `kube::codegen::gen_openapi` does.
   * - `written`: the generator overwrites the list, and nothing fails.
   */
  readonly use: 'filtered' | 'compared' | 'written';
  readonly script: SourceFile;
  /** Absent where a script allows no violation at all. */
  readonly list?: SourceFile;
  /** Whether the script lets a line of the report pass. */
  allows(line: string): boolean;
}

const VARIABLE = /\$\{(\w+)(?::-((?:[^{}]|\{\w+\})*))?\}|\$\((\w+)\)|\$(\w+)/g;
const MAX_EXPANSIONS = 4;

/** Its commands, each on one line. */
const codeOf = memoizeWeakly((script: SourceFile) => script.text.replace(/^[ \t]*#.*/gm, '').replace(/\\\r?\n/g, ' '));

const scriptsOf = listing(
  (file) => /(Makefile|\.mk|(gen|openapi)[^/]*\.sh)$/.test(file.path) && file.includes('openapi'),
);

/** The existing file that a word of a script names. What its unknown variables stand for is taken to be the module's directory. */
function fileNamed(snapshot: Snapshot, directory: string, code: string, word: string): SourceFile | undefined {
  const valueOf = (name: string): string | undefined =>
    new RegExp(`^\\s*(?:local |export |readonly )?${name}[ \\t]*[:?]?=[ \\t]*(\\S+)\\s*$`, 'm').exec(code)?.[1];
  for (let round = 0; round < MAX_EXPANSIONS; round++)
    word = word.replace(VARIABLE, (all, braced?: string, fallback?: string, made?: string, bare?: string) => {
      const name = braced ?? made ?? bare ?? '';
      // `DIR="${DIR:-value}"` gives a variable its default.
      const value = valueOf(name)?.replace(new RegExp(`\\$\\{${name}:-(.*)\\}`), '$1');
      return value ?? fallback ?? all;
    });
  const path = posix.join(
    directory || '.',
    /[\w./-]*$/.exec(word.replace(/["']/g, '').replace(/\$\w+/g, '$'))?.[0] ?? '',
  );
  return path.startsWith('..') || !/\.\w+$/.test(path) ? undefined : snapshot.anyFile(path);
}

const linesOf = memoizeWeakly((list: SourceFile) => list.text.replace(/\r?\n$/, '').split(/\r?\n/));

function reportIn(snapshot: Snapshot, directory: string, script: SourceFile, output: string): Report | undefined {
  const code = codeOf(script);
  const run = code.split('\n').find((line) => /openapi-?gen|gen_openapi/i.test(line) && line.includes(output));
  if (!run) return undefined;
  const named = (word: string | undefined): SourceFile | undefined =>
    word ? fileNamed(snapshot, directory, code, word) : undefined;

  const gate = /grep [^\n|]*API rule violation[^\n|]*(?:\| *grep ["']?([\w./-]+)["']? )?[^]*?\bexit [1-9]/.exec(code);
  if (gate) {
    const [text, subject = ''] = gate;
    const list = text.split(/\s+/).flatMap((word) => (/\.(list|txt)["']?$/.test(word) && named(word)) || [])[0];
    // A list that cannot be found may allow anything.
    if (!list && / -[a-zA-Z]*f /.test(text)) return undefined;
    const isExact = /grep [^\n]*-[a-zA-Z]*x/.test(text);
    const known = list ? linesOf(list).filter((entry) => entry.trim() || !/\[\[:space:\]\]|\^\$/.test(text)) : [];
    const isKnown = (line: string): boolean => known.some((entry) => (isExact ? entry === line : line.includes(entry)));
    return { use: 'filtered', script, list, allows: (line) => !line.includes(subject) || isKnown(line) };
  }
  const list = named(/--report-filename[ =]+(\S+)/.exec(run)?.[1]);
  const isCompared = run.includes('gen_openapi') && !/\s--update-report\b/.test(run);
  const allows = (line: string): boolean => !isCompared || (!!list && linesOf(list).includes(line));
  return list && { use: isCompared ? 'compared' : 'written', script, list, allows };
}

/** For a file of definitions. Undefined where no script is seen to do anything with the report. */
export function reportOf(snapshot: Snapshot, file: SourceFile): Report | undefined {
  const { modules } = projectOf(snapshot);
  const module = modules.moduleOf(file.directory);
  const directory = module?.directory ?? '';
  const output = posix.relative(`/${directory}`, `/${file.directory}`);
  return scriptsOf(snapshot)
    .filter((script) => modules.moduleOf(script.directory) === module)
    .map((script) => reportIn(snapshot, directory, script, output))
    .find(Boolean);
}
