// Where a repository runs controller-gen's `crd` generator. Makefiles, scripts and directives are only read, never run.
import { posix } from 'node:path';
import { memoizeWeakly } from '../../base/memoize.js';
import { listing } from '../../workspace/listing.js';
import { query } from '../../workspace/query.js';
import { realPathOf } from '../../workspace/roots.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { directoryOf, isWithin, type SourceFile } from '../../workspace/source-file.js';
import { Workspace } from '../../workspace/workspace.js';
import { projectServedBy } from '../tooling.js';

/** The options of controller-gen's `crd` generator that change a schema. */
export interface CrdOptions {
  readonly maxDescriptionLength?: number;
  readonly embeddedMetadata?: boolean;
  readonly preserveUnknownFields?: boolean;
  readonly ignoresUnexportedFields?: boolean;
  /** Whether the options are in sight, and allowDangerousTypes is not among them. */
  readonly refusesFloats?: boolean;
}

/** One run of controller-gen, in a Makefile, a shell script or a `//go:generate` line. */
export interface Invocation extends CrdOptions {
  readonly file: SourceFile;
  readonly command: string;
  /** Where the CRDs go. */
  readonly directory: string;
  /** The names of the files that it deletes again. */
  readonly removed: readonly string[];
  /** A later step moves its files, or deletes their directory. */
  readonly isTemporary: boolean;
  /** The commands after it that may edit its files: scripts, and tools that edit in place. */
  readonly laterEdits: readonly string[];
  readonly dropsBlankLines: boolean;
  /** The generator is run again, perhaps to give some files other options. */
  readonly isOneOfSeveral: boolean;
  covers(packageDirectory: string): boolean;
}

/** Lines that one command runs in turn. */
interface Job {
  readonly command: string;
  readonly workingDirectory: string;
  readonly lines: readonly string[];
}

const MAKEFILE = /(?:Makefile|GNUmakefile|\.mk)$/;
const SCRIPT = /\.(?:ba)?sh$/;
const VARIABLE = /^[ \t]*(?:export |readonly |local |[\w-]+: +)?(\w+)[ \t]*[:?]*=(.{0,300})$/gm;
const RULE = /^([\w.][^\s:=]*)[^\n:=]*:(?!=).*\n((?:(?:\t.*|#.*|)\n)*)/gm;
const LATER_EDIT = /\.(?:sh|py)\b|\byq\b.*\s(?:-i|--inplace)\b|\b(?:sed|perl)\b.*\s-\w*i.*\bs[/|]/i;
const CRD_GENERATOR = /\s["']?crd(:[^\s$]*)?["']?(\s|$)/;

export const invocationsOf = memoizeWeakly((snapshot: Snapshot): readonly Invocation[] =>
  invokingFilesOf(snapshot)
    .flatMap(invocationsIn)
    .flatMap((invocation) => {
      const { origin } = snapshot;
      // The index knows a directory only by its real path.
      const directory =
        origin instanceof Workspace
          ? origin.pathOf(realPathOf(origin.absolutePathOf(invocation.directory)))
          : invocation.directory;
      return directory === undefined ? [] : { ...invocation, directory };
    }),
);

const invokingFilesOf = listing((file) => invocationsIn(file).length > 0);

const invocationsIn = memoizeWeakly((file: SourceFile): Invocation[] => {
  const mayRun = file.isGo ? !file.isTest && file.includes('//go:generate') : isScript(file);
  if (!mayRun || !file.includes('output:')) return [];
  const text = `${file.text.replaceAll('\r', '').replaceAll('\\\n', ' ')}\n`;
  const variables = new Map([...text.matchAll(VARIABLE)].map(([, name, value]) => [name, value?.trim()]));
  const expanded = (line: string): string =>
    line.replace(/\$[({](\w+)[)}]|\$(\w+)/g, (reference, enclosed?: string, bare?: string) => {
      const value = file.isGo ? undefined : variables.get(enclosed ?? bare);
      return value?.replace(/^"([^"]*)"$/, '$1') ?? reference;
    });
  return jobsIn(file, text).flatMap((job) => {
    const runs = job.lines
      .filter((line) => line.includes('output:'))
      .map((line) => expanded(expanded(line)))
      .filter((line) => line.includes('output:crd:') || CRD_GENERATOR.test(line));
    const later = job.lines.slice(job.lines.findIndex((line) => line.includes('output:')) + 1);
    const laterEdits = later.filter((line) => LATER_EDIT.test(line) && !/^\s*@#/.test(line)).map(expanded);
    return runs.flatMap((line) => {
      const invocation = invocationOf(file, job, line, runs.length > 1);
      return invocation ? { ...invocation, laterEdits } : [];
    });
  });
});

function isScript({ path }: SourceFile): boolean {
  return MAKEFILE.test(path) || SCRIPT.test(path);
}

function jobsIn({ path, directory, isGo }: SourceFile, text: string): Job[] {
  const linesOf = (body: string): string[] => body.split('\n').filter((line) => !/^\s*#/.test(line));
  if (isGo) {
    const lines = [...text.matchAll(/^\/\/go:generate (.*)/gm)].map(([, line = '']) => line);
    return [{ command: `go generate ./${path}`, workingDirectory: directory, lines }];
  }
  const workingDirectory = /[Mm]akefile$/.test(path) ? directory : projectServedBy(directory);
  if (SCRIPT.test(path)) return [{ command: directory ? path : `./${path}`, workingDirectory, lines: linesOf(text) }];
  return [...text.matchAll(RULE)].map(([, target = '', body = '']) => ({
    command: `make ${workingDirectory && `-C ${workingDirectory} `}${target}`,
    workingDirectory,
    lines: linesOf(body),
  }));
}

function invocationOf(
  file: SourceFile,
  job: Job,
  line: string,
  isOneOfSeveral: boolean,
): Omit<Invocation, 'laterEdits'> | undefined {
  const home = /\bcd +([^\s;&]+)/.exec(line)?.[1] ?? '.';
  const pathOf = (relative: string, from = home): string =>
    posix.join(job.workingDirectory, from, relative).replace(/^\.\/?$|\/$/, '');
  const outputFor = (prefix: string): RegExpExecArray | null =>
    new RegExp(
      String.raw`${prefix}(?:dir|artifacts:config)=["']?(\$[({](?:PWD|CURDIR)[)}]/)?([\w./-]+)(?=["'\s]|$)`,
    ).exec(line);
  const [, fromTop, output] = outputFor(line.includes('output:crd:') ? 'output:crd:' : 'output:') ?? [];
  if (!output || output.startsWith('/') || /^\/|\$/.test(home)) return undefined;
  const patterns = [...line.matchAll(/paths=(\S+)/g)].flatMap(([, list = '']) => list.split(/["'{};,]+/));
  const inputs = patterns.filter((each) => each.startsWith('.'));
  const preserves = /CompatibilityPreserveUnknownFields=(\w+)/.exec(line)?.[1];
  const limit = /maxDescLen=(\d+)/.exec(line)?.[1];
  const body = job.lines.join('\n');
  const removals = job.lines.filter((each) => /^\s*@?rm\s/.test(each));
  return {
    file,
    command: job.command,
    directory: pathOf(output, fromTop ? '.' : home),
    removed: removals.flatMap((each) => each.split(/["'\s]+/).map((path) => posix.basename(path))),
    isTemporary: /[\s@;](mv|cp|rm -\w*r\w*)\s/.test(body.slice(body.indexOf('output:'))),
    dropsBlankLines: /\/\^\\s\*\$\$?\/d/.test(body),
    maxDescriptionLength: limit === undefined ? undefined : Number(limit),
    isOneOfSeveral,
    preserveUnknownFields: preserves === undefined ? undefined : preserves === 'true',
    embeddedMetadata: line.includes('generateEmbeddedObjectMeta=true'),
    ignoresUnexportedFields: line.includes('ignoreUnexportedFields=true'),
    refusesFloats: CRD_GENERATOR.test(line) && !file.includes('allowDangerousTypes=true'),
    covers: (directory) =>
      inputs.some((input) =>
        input.endsWith('/...') ? isWithin(pathOf(input.slice(0, -3)), directory) : pathOf(input) === directory,
      ),
  };
}

const scriptsOf = listing(isScript);

const editingLinesOf = query((snapshot: Snapshot): string[] =>
  scriptsOf(snapshot)
    .flatMap(({ text }) => text.replace(/\\\r?\n/g, ' ').split('\n'))
    .filter((line) => /^[^#]*(?:\b(?:yq|sed|perl)\b[^|]*\s(?:-\w*i|--in-?place)|(?<![\w-])patch\s+[-<])/i.test(line)),
);

/** Whether a Makefile or a script names the file on a line that edits files in place, or edits what controller-gen wrote. */
export function isEditedByScript(snapshot: Snapshot, path: string): boolean {
  const [directory, name] = [directoryOf(path), posix.basename(path)];
  const mayEdit = (line: string): boolean => {
    if (/\w\.ya?ml\b/.test(line)) return line.includes(name);
    const script = /[\w-]+\.(?:sh|py)\b/.exec(line)?.[0];
    const known = script && scriptsOf(snapshot).find((each) => posix.basename(each.path) === script);
    if (!script) return line.includes(directory) || line.includes('$');
    const text = known ? `${line}\n${known.text}` : '';
    return text.includes(name) || (text.includes(directory) && !/^\s*cp /m.test(text));
  };
  return (
    editingLinesOf(snapshot).some((line) => line.includes(name)) ||
    invocationsOf(snapshot).some((each) => each.directory === directory && each.laterEdits.some(mayEdit))
  );
}
