// What a package has once: its tags, its AddToScheme, and the call to that.
import { posix } from 'node:path';
import { lineAround } from '../../../base/span.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { giveUp, statementAt, type Writer } from '../../writer.js';
import type { GroupRegistry } from '../group-registry.js';
import { hasScheme } from '../scheme-entries.js';
import { matchesIn } from '../sites.js';

export type GroupWriter = Writer<GroupRegistry>;

export function importPathOf({ registry }: GroupWriter, directory: string): string {
  return registry.project.modules.importPathOf(directory) ?? giveUp('no go.mod says what the import path is');
}

/** gengo reads a package's tags in doc.go only. controller-gen reads them above any package clause. */
export function writeTag(writer: GroupWriter, tag: string): void {
  const { file: own, package: goPackage } = writer.kind.type;
  // The scheme code brings the tags of its model.
  if (!hasScheme(goPackage)) return writer.addScheme();
  const named = (name: string): SourceFile | undefined =>
    goPackage.files.find(({ path }) => posix.basename(path) === name);
  const file = named('doc.go') ?? (tag.startsWith('k8s:') ? undefined : named('groupversion_info.go'));
  if (!file) return writer.create(posix.join(goPackage.directory, 'doc.go'), own, '', `// +${tag}\n`);
  const clause = file.go.packageClause ?? giveUp(`${file.path} has no package clause`);
  const last = matchesIn(file, /^(\/\/ ?\+)/dgm).findLast(({ span }) => span.start < clause.start);
  if (last) writer.addBelow(last, `// +${tag}`);
  else writer.replace({ file, span: { start: clause.start, end: clause.start } }, `// +${tag}\n`);
}

/** Declares what the package lacks of the two names that others call on. */
export function writeBuilder(writer: GroupWriter, wanted: 'AddToScheme' | 'SchemeBuilder'): void {
  const goPackage = writer.kind.type.package;
  if (!hasScheme(goPackage)) return writer.addScheme();
  const builder = ['SchemeBuilder', 'schemeBuilder', 'localSchemeBuilder']
    .map((name) => goPackage.declared(name))
    .find(Boolean);
  const { file } = builder ?? goPackage.declared('addKnownTypes') ?? giveUp('its package has no addKnownTypes');
  if (file.isGenerated) giveUp('the register file is generated');
  const name = builder?.declaration.name.name;
  if (name && wanted === 'AddToScheme') return writer.append(file, `var AddToScheme = ${name}.AddToScheme`);
  if (name) return writer.append(file, `var localSchemeBuilder = &${name}`);
  const runtime = writer.qualifierIn(file, 'k8s.io/apimachinery/pkg/runtime');
  const isRegistered = file.includes('.Register(addKnownTypes');
  writer.append(
    file,
    `var (\n\tSchemeBuilder      = ${runtime}.NewSchemeBuilder(${isRegistered ? '' : 'addKnownTypes'})\n\tlocalSchemeBuilder = &SchemeBuilder\n)`,
  );
}

/** Repeats the file's last call of another package's function for a package of the workspace. False if there is none. */
export function repeatCall(
  writer: GroupWriter,
  file: SourceFile,
  callee: string,
  directory: string,
  name?: string,
): boolean {
  const calls = matchesIn(
    file,
    new RegExp(String.raw`^\t[^/\n]*?(?<![\w.])(\w+)\.${callee}\b(?!\([^()]*,)`, 'dgm'),
  ).filter(({ value }) => writer.registry.project.importOf(file, value));
  // A call that is nested more deeply may be made only on some condition.
  const depthOf = ({ span }: (typeof calls)[number]): number =>
    file.text.slice(lineAround(file.text, span.start).start).search(/[^\t]/);
  const last = calls.findLast((call) => depthOf(call) === Math.min(...calls.map(depthOf)));
  if (!last) return false;
  const span = statementAt(last);
  const qualifier = writer.qualifierIn(file, importPathOf(writer, directory), name);
  const text = (file.text.slice(span.start, last.span.start) + qualifier + file.text.slice(last.span.end, span.end))
    .replaceAll('\r', '')
    .replace(/ +\/\/.*/, '');
  // A declaration cannot be repeated, and a statement that names several packages is about them all.
  if (/^\t+(var |[\w, ]+ :=)/.test(text) || text.split(`.${callee}`).length > 2)
    giveUp(`no call in ${file.path} is simple enough to copy for the new package`);
  writer.addBelow({ file, span }, text);
  return true;
}
