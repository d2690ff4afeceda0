// The code that makes an API server know a group, and store a Kind.
import { posix } from 'node:path';
import { INTERNAL_VERSION } from '../../api/kind-types.js';
import { lineAround } from '../../base/span.js';
import { importPathOf, repeatCall, type GroupWriter } from '../../layers/common/scaffold/package.js';
import { matchesIn } from '../../layers/common/sites.js';
import type { Kind } from '../../layers/layer.js';
import { expected, giveUp, type Patch } from '../../layers/writer.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { directoryOf } from '../../workspace/source-file.js';

function groupDirectoryOf({ version, type }: Kind): string {
  return version === INTERNAL_VERSION ? type.package.directory : directoryOf(type.package.directory);
}

export function writeInstall(writer: GroupWriter): void {
  const { kind, registry } = writer;
  const { directory, name } = kind.type.package;
  const path = posix.join(groupDirectoryOf(kind), 'install/install.go');
  const file = registry.project.snapshot.file(path);
  if (file)
    return repeatCall(writer, file, 'AddToScheme', directory, name)
      ? undefined
      : giveUp(`${path} adds no other package`);

  const model = writer.all.find((site) => site.file.path.endsWith('/install/install.go'))?.file;
  const qualifier = /^func init\(\) \{\s*Install\((\w+)\.Scheme\)\s*\}/m.exec(model?.text ?? '')?.[1];
  const globalScheme = model && qualifier && registry.project.importOf(model, qualifier);
  const packages = registry
    .versionsOf(kind)
    .map(({ type }) => type.package)
    .sort((a, b) => a.directory.length - b.directory.length);
  const lines = [
    'import (',
    '\t"k8s.io/apimachinery/pkg/runtime"',
    '\tutilruntime "k8s.io/apimachinery/pkg/util/runtime"',
    '',
    ...(globalScheme ? [`\t${model.text.slice(globalScheme.start, globalScheme.end)}`] : []),
    ...packages.map((each) => `\t"${importPathOf(writer, each.directory)}"`),
    ')',
    ...(globalScheme ? ['', 'func init() {', `\tInstall(${qualifier}.Scheme)`, '}'] : []),
    '',
    '// Install adds the types of the group to a scheme.',
    'func Install(scheme *runtime.Scheme) {',
    ...packages.map((each) => `\tutilruntime.Must(${each.name}.AddToScheme(scheme))`),
    '}',
  ];
  writer.create(path, model ?? kind.type.file, lines.join('\n'));
}

/** Beside another installer's call. One that installs itself needs only to be imported. */
export function writeInstallImport(
  writer: GroupWriter,
  ownInstaller: SourceFile | undefined,
  apiServer: SourceFile | undefined,
): void {
  const { registry } = writer;
  const installer = ownInstaller ?? giveUp('it has no installer');
  const server = apiServer ?? giveUp('there is no API server');
  const importers = writer.all.map(({ file }) => file);
  const [file = server] = importers.filter((each) => each.directory === server.directory).concat(importers);
  const path = importPathOf(writer, installer.directory);
  if (installer.go.sections.some(({ name }) => name === 'init')) return void writer.qualifierIn(file, path, '_');
  if (repeatCall(writer, file, 'Install', installer.directory)) return;

  const scheme = registry.project.packageOf(file).declared('Scheme');
  if (scheme) return writer.append(file, `func init() {\n\t${writer.qualifierIn(file, path)}.Install(Scheme)\n}`);
  const [local = giveUp("the server's scheme was not found")] = matchesIn(file, /^\t(\w+) := \w+\.NewScheme\(\)/dgm);
  writer.addBelow(local, `\t${writer.qualifierIn(file, path)}.Install(${local.value})`);
}

/** Copies the smallest registry package that stands on its own, and the line that serves it. */
export function writeStorage(writer: GroupWriter): void {
  const { kind, registry, shape } = writer;
  const { project } = registry;
  const versions = registry.versionsOf(kind);
  const isConverted = registry.kinds.some(({ group, version }) => group === kind.group && version === INTERNAL_VERSION);
  // The internal type gets it, once that is written.
  if (kind.version !== INTERNAL_VERSION) return isConverted ? undefined : giveUp('its group has no internal types');

  const filesOf = (file: SourceFile): readonly SourceFile[] => project.packageOf(file).files;
  const [model = giveUp('no Kind of its group has a registry that is simple enough to copy')] = writer.all
    .filter(
      (site) =>
        site.kind.type.package === kind.type.package &&
        posix.basename(site.file.directory) === site.kind.name.toLowerCase(),
    )
    .filter((site) => filesOf(site.file).every((file) => standsAlone(file, site.kind)))
    .sort(
      (a, b) =>
        filesOf(a.file)
          .map(({ text }) => text)
          .join().length -
        filesOf(b.file)
          .map(({ text }) => text)
          .join().length,
    );
  const scopeIn = (file: SourceFile): Patch[] =>
    matchesIn(file, /\) NamespaceScoped\(\) bool \{\s*return (true|false)/dg).map(({ span }) => ({
      span,
      newText: String(shape.scope === 'Namespaced'),
    }));
  if (!filesOf(model.file).some((file) => scopeIn(file).length > 0))
    expected('a NamespaceScoped method that returns true or false in the package', model);
  writer.addPackage(model.kind, filesOf(model.file), scopeIn);

  const entry = new RegExp(String.raw`^\t+(\w+\["${registry.pluralOf(model.kind)}"\] = .*\.NewREST\(.*\))\r?$`, 'dgm');
  const [served = giveUp('no storage map with another Kind in it was found')] = registry
    .sourcesWith('', '.NewREST(')
    .flatMap((file) => matchesIn(file, entry));
  const { file } = served;
  const line = writer.copy({ ...served, kind: model.kind, others: [] }, file);
  for (const { version } of versions.filter((each) => each !== kind)) {
    const [map = giveUp(`the server has no storage map for ${version}`)] = matchesIn(
      file,
      new RegExp(String.raw`\.VersionedResourcesStorageMap\["${version}"\] = (\w+)`, 'dg'),
    );
    const { start } = lineAround(file.text, map.span.start);
    writer.replace({ file, span: { start, end: start } }, `\t${line.replace(/^\w+/, map.value)}\n`);
  }
}

/** It reads none of the Kind's fields, and calls nothing that another package has for it, such as its validation. */
function standsAlone({ text }: SourceFile, { name }: Kind): boolean {
  const code = text.replace(/\/\/.*/g, '');
  return !/\.(Spec|Status)\b/.test(code) && !new RegExp(String.raw`\w\.(\w+${name}|${name}(?!List\b)\w)`).test(code);
}
