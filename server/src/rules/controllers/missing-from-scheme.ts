import { groupBy } from '../../base/group-by.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { GoPackage } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import type { Index } from '../../layers/index.js';
import { fieldValue, nameOf, type Call } from '../../syntax/go/ast.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { goFilesWith } from '../go-files.js';
import { inWords, type Finding, type Rule } from '../rule.js';
import { requestsIn } from './requests.js';

const managerFiles = goFilesWith('.NewManager(');
const addingFiles = goFilesWith('AddToScheme', 'Install(', 'AddKnownType', 'SchemeBuilder');

const ADDITION = /\b(\w+)\.(?:\w*AddToScheme\w*|Install|(?:Local)?SchemeBuilder)\b/g;
const OWN_TYPES = /AddKnownType|SchemeBuilder\.Register\(/;
const CLIENT_GO = 'k8s.io/client-go/kubernetes/scheme';
const VERSIONED = /\/v\d\w*$/;

export const missingFromScheme: Rule = {
  code: 'missing-from-scheme',
  summary: "A controller uses a type that is never added to its manager's scheme.",
  check: managerFiles.forEach((file, index) =>
    file.go.sections
      .filter(({ text }) => text.includes('.NewManager('))
      .flatMap((section) => file.go.find('call', section))
      .filter(
        ({ callee }) =>
          callee.kind === 'name' && callee.name === 'NewManager' && isRuntime(index.project, file, callee.qualifier),
      )
      .slice(0, 1)
      .flatMap((call) => findingsOn(index, file, call)),
  ),
};

function isRuntime(project: Project, file: SourceFile, qualifier = ''): boolean {
  return project.importOf(file, qualifier)?.path.startsWith('sigs.k8s.io/controller-runtime') ?? false;
}

function findingsOn(index: Index, file: SourceFile, call: Call): Finding[] {
  const { project } = index;
  const home = project.packageOf(file);
  // Any other package may be handed its scheme by a program that is out of sight.
  if (home.name !== 'main') return [];
  const added = new Set(
    addingFiles
      .all(project.snapshot)
      .filter((each) => each.directory === home.directory || project.packageOf(each).name !== 'main')
      .flatMap(additionsIn(project)),
  );
  const startsEmpty = home.files.some((each) => each.includes('.NewScheme()')) && !importsClientGo(home);
  const hasBundle = [...added].some(
    (path) =>
      path !== CLIENT_GO &&
      !path.startsWith('k8s.io/apimachinery/') &&
      !VERSIONED.test(path) &&
      !project.packageAt(path, file),
  );
  const isAdded = (path: string): boolean =>
    added.has(path) ||
    (path.startsWith('k8s.io/api/') && (added.has(CLIENT_GO) || !startsEmpty)) ||
    // A package that is out of sight, and is no API version, may add any number of others.
    (hasBundle && !project.packageAt(path, file)) ||
    registersItself(project.packageAt(path, file));
  const lacking = packagesUsedBy(project, home)
    .flatMap(({ files }) => files)
    .flatMap((each) => requestsIn(index, each, ({ importPath }) => !isAdded(importPath)))
    // The Kinds of a Kubebuilder project have a layer for this.
    .filter(({ kind }) => !index.entries.some((each) => each.kind.name === kind && lacksSchemeLayer(each.checklist)));
  return [...groupBy(lacking, ({ importPath }) => importPath)].map(([importPath, requests]) => ({
    ...schemeOf(project, file, call),
    severity: 'warning',
    message: `A controller uses ${inWords([...new Set(requests.map(({ kind }) => kind))])}, but ${importPath} is never added to the manager's scheme, so the call fails with "no kind is registered for the type". Call that package's AddToScheme here.`,
    related: [{ file: requests[0].file, span: requests[0].span, message: 'The use.' }],
  }));
}

function lacksSchemeLayer(checklist: Index['entries'][number]['checklist']): boolean {
  return checklist.some(({ layer, status }) => status === 'missing' && /scheme/.test(layer.id));
}

function importsClientGo({ files }: GoPackage): boolean {
  return files.some((file) => file.includes(CLIENT_GO));
}

/** An `init` function of the package adds it to the scheme of client-go. */
function registersItself(goPackage: GoPackage | undefined): boolean {
  return goPackage !== undefined && importsClientGo(goPackage);
}

/** The import paths of the packages that a file adds to a scheme, whole or type by type. */
const additionsIn = memoizeWeakly((project: Project) => (file: SourceFile): string[] => {
  const code = file.text.replace(/^\s*\/\/.*/gm, '');
  const mentions = [...code.matchAll(ADDITION), ...(OWN_TYPES.test(code) ? code.matchAll(/&(\w+)\.\w+\{\}/g) : [])];
  return mentions.flatMap(([, qualifier = '']) => project.importOf(file, qualifier)?.path ?? []);
});

/** With those that it imports, and theirs, which is how far a set-up function or an alias puts a controller away. */
function packagesUsedBy(project: Project, home: GoPackage): GoPackage[] {
  const imported = ({ files }: GoPackage): GoPackage[] =>
    files.flatMap((file) => file.go.imports.flatMap(({ path }) => project.packageAt(path, file) ?? []));
  const direct = [...new Set(imported(home))];
  const setUps = direct.filter((each) => each.filesWith('SetupWithManager(').length > 0);
  return [...new Set([home, ...direct, ...setUps.flatMap(imported)])].filter(
    (each) => each.filesWith(') Reconcile(').length > 0,
  );
}

/** The variable, if it is declared in this file. */
function schemeOf(project: Project, file: SourceFile, call: Call): Location {
  const [, options] = call.args;
  const value = options?.kind === 'composite' ? fieldValue(options, 'Scheme') : undefined;
  const declared = project.resolve(file, value)?.declaration ?? file.go.declared(nameOf(value) ?? 'scheme');
  const isHere = declared && file.go.declared(declared.name.name) === declared;
  return { file, span: isHere ? declared.name : call.callee };
}
