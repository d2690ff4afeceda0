// Where a repository names its controller-gen release. Build files are matched as text, and never run.
import { posix } from 'node:path';
import { replacementOf } from '../syntax/go-mod.js';
import { memoize, memoizeWeakly } from '../base/memoize.js';
import { moduleIn } from '../go/modules.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { directoryOf, isWithin, type SourceFile } from '../workspace/source-file.js';
import { isBuildFile } from '../workspace/tree.js';
import { projectServedBy, TOOLING_NAMES } from './tooling.js';

/** A controller-gen release, and the file that names it. */
export interface StatedVersion {
  readonly version: string;
  readonly file: SourceFile;
}

interface Pin extends StatedVersion {
  /** The directory whose packages it is for. */
  readonly scope: string;
}

const VARIABLE =
  /^[ \t]*(?:(?:export|override|readonly|local)[ \t]+)?CONTROLLER_?(?:TOOLS|GEN)_VER(?:SION)?[ \t]*[:?]*=[ \t]*["']?(?:\$\{\w+:?[-=]["']?)?v?(0\.\d+\.\d+)/im;
const INSTALL = /^[^#\n]*\/controller-gen(?:["']?[@,] ?|-)v(0\.\d+\.\d+)/m;
const INSTALL_BY_VARIABLE = /^[^#\n]*\/controller-gen(?:["']?[@,] ?)["']?v?\$[({]?(\w+)/m;
const OWN_SCRIPT = /^VERSION=["']?v(0\.\d+\.\d+)/m;
const DIRECTIVE = /^\/\/go:generate .*\/controller-gen@v(0\.\d+\.\d+)/m;
const INCLUDE = /^ *(?:[-s]?include|source|\.)[ \t]+([^#\r\n]+)/gm;
const MODFILE = /-modfile[= ]["']?(?:\$[({]?\w+[)}]?\/)?([\w./-]+\.mod)\b/g;
const CONTROLLER_TOOLS = 'sigs.k8s.io/controller-tools';

/** The nearest pin at or above a directory. */
export function pinFor(snapshot: Snapshot, directory: string): StatedVersion | undefined {
  const pin = pinsOf(snapshot).find(({ scope }) => isWithin(scope, directory));
  // In one project, what runs the generator beats a go.mod, which may only want the library.
  const beatsDirectives = (scope: string): boolean => pin?.scope === scope && !pin.file.path.endsWith('.mod');
  for (let scope = directory; !beatsDirectives(scope); scope = directoryOf(scope)) {
    const directive = directivesOf(snapshot)(scope);
    if (directive) return directive;
    if (!scope || pin?.scope === scope) break;
  }
  return pin;
}

/** Innermost first; then makefiles, other scripts and go.mod files, in that order. */
const pinsOf = memoizeWeakly((snapshot: Snapshot): Pin[] => {
  const others = snapshot.files.filter(({ isGo, isYaml }) => !isGo && !isYaml);
  const scripts = others.filter(({ path }) => /\.(ba)?sh$/.test(path) && !isBuildFile(path));
  const goMods = others.filter(({ path }) => posix.basename(path) === 'go.mod');
  const pinsIn = (files: readonly SourceFile[], read: (file: SourceFile) => StatedVersion | undefined): Pin[] =>
    files.flatMap((file) => {
      const stated = read(file);
      return stated ? { ...stated, scope: projectServedBy(file.directory) } : [];
    });
  const buildFiles = [...others.filter(({ path }) => isBuildFile(path)), ...scripts];
  return [
    ...pinsIn(buildFiles, (file) => pinInBuildFiles(withIncluded(snapshot, file))),
    ...pinsIn(buildFiles, (file) => modFilesOf(snapshot, file).map(pinInGoMod).find(Boolean)),
    ...pinsIn(goMods, pinInGoMod),
  ].sort((a, b) => b.scope.length - a.scope.length);
});

/** The file, and those that it includes. Only a file that uses controller-gen passes on the pin of one from above it. */
export function withIncluded(snapshot: Snapshot, first: SourceFile): SourceFile[] {
  const files = new Map([[first.path, first]]);
  for (const file of files.values()) {
    for (const path of includesIn(file)) {
      const found = [first, file].map(({ directory }) => fileAt(snapshot, directory, path)).find(Boolean);
      if (found && !files.has(found.path) && (isWithin(first.directory, found.path) || mentionsGenerator(first)))
        files.set(found.path, found);
    }
  }
  return [...files.values()];
}

const mentionsGenerator = memoizeWeakly((file: SourceFile): boolean => file.mayMatch(/controller[-_]?(gen|tools)/i));

/** A variable at the start of a path is taken for the file's own directory. */
const includesIn = memoizeWeakly((file: SourceFile): string[] =>
  isBuildFile(file.path) || mentionsGenerator(file)
    ? [...file.text.matchAll(INCLUDE)]
        .flatMap(([, list = '']) =>
          list
            .replace(/["']/g, '')
            .replace(/\$(\([^()]*\)|\{[^{}]*\}|\w+)\//g, '')
            .split(/\s+/),
        )
        .filter((path) => /^[\w./-]+$/.test(path))
    : [],
);

function fileAt(snapshot: Snapshot, directory: string, path: string): SourceFile | undefined {
  const joined = posix.join(directory, path);
  return /^(\/|\.\.)/.test(joined) ? undefined : snapshot.anyFile(joined);
}

function pinInBuildFiles(files: readonly SourceFile[]): StatedVersion | undefined {
  const users = files.filter((file) => mentionsGenerator(file) || file.path.includes('controller-gen'));
  const firstAmong = (among: readonly SourceFile[], pattern: RegExp): StatedVersion | undefined =>
    among.flatMap((file) => stated(file, pattern.exec(file.text)?.[1]) ?? [])[0];
  const ownScripts = users.filter(({ path }) => path.includes('controller-gen'));
  const variable = users.map(({ text }) => INSTALL_BY_VARIABLE.exec(text)?.[1]).find(Boolean);
  const assignment = String.raw`^[ \t]*(?:\w+[ \t]+)?${variable}[ \t]*[:?]*=[ \t]*["']?(?:\$\{\w+:?[-=]["']?)?v?(0\.\d+\.\d+)`;
  return (
    firstAmong(ownScripts, OWN_SCRIPT) ??
    firstAmong(users, VARIABLE) ??
    firstAmong(users, INSTALL) ??
    (variable ? firstAmong(files, new RegExp(assignment, 'm')) : undefined)
  );
}

/** Those that it gives to `go tool -modfile`, which may have any name. */
function modFilesOf(snapshot: Snapshot, file: SourceFile): SourceFile[] {
  const paths = new Set(file.includes('-modfile') ? [...file.text.matchAll(MODFILE)].map(([, path = '']) => path) : []);
  return [...paths].flatMap(
    (path) => fileAt(snapshot, file.directory, path) ?? fileAt(snapshot, projectServedBy(file.directory), path) ?? [],
  );
}

function pinInGoMod(file: SourceFile): StatedVersion | undefined {
  if (!file.includes(CONTROLLER_TOOLS)) return undefined;
  const { requirements, replacements, tools } = moduleIn(file);
  const required = requirements.find(({ module }) => module === CONTROLLER_TOOLS);
  // Go marks the module of a `tool` line as indirect too.
  if (!required || (required.isIndirect && !tools.includes(`${CONTROLLER_TOOLS}/cmd/controller-gen`))) return undefined;
  const { source = CONTROLLER_TOOLS, sourceVersion = required.version } =
    replacementOf(replacements, CONTROLLER_TOOLS, required.version) ?? {};
  // A fork need not behave like the release that it replaces.
  return source === CONTROLLER_TOOLS ? stated(file, /^v(0\.[1-9]\d*\.\d+)/.exec(sourceVersion)?.[1]) : undefined;
}

/** By directory. Only its own Go files and those of its tooling are read, so no request waits for a search of them all. */
const directivesOf = memoizeWeakly((snapshot: Snapshot) =>
  memoize((scope: string): StatedVersion | undefined => {
    const own = snapshot.filesIn(scope).filter(({ directory }) => directory === scope);
    const tooling = TOOLING_NAMES.flatMap((name) => snapshot.filesIn(posix.join(scope, name)));
    return [...own, ...tooling]
      .filter((file) => file.isGo && !file.isTest && file.includes('/controller-gen@'))
      .map((file) => stated(file, DIRECTIVE.exec(file.text)?.[1]))
      .find(Boolean);
  }),
);

function stated(file: SourceFile, release: string | undefined): StatedVersion | undefined {
  return release ? { version: `v${release}`, file } : undefined;
}
