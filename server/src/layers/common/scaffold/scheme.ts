// A Kind is registered in the form that its package has: in one list, or by each Kind's file for itself.
import { contains, lineAround } from '../../../base/span.js';
import type { Declared, GoPackage } from '../../../go/package.js';
import { nameOf, type Call } from '../../../syntax/go/ast.js';
import type { Location, SourceFile } from '../../../workspace/source-file.js';
import { entryOf, giveUp, type Writer } from '../../writer.js';
import type { GroupRegistry } from '../group-registry.js';
import type { SchemeSite } from '../scheme-entries.js';
import { hasScheme, writeSchemeEntries } from '../scheme-entries.js';

type SchemeWriter = Writer<GroupRegistry, SchemeSite>;

export function writeRegistration(writer: SchemeWriter): void {
  const { kind, own } = writer;
  const { file, package: goPackage, list } = kind.type;
  if (goPackage.declared('addKnownTypes')?.file.isGenerated) giveUp('the register file is generated');
  if (!hasScheme(goPackage)) return writer.addScheme();

  const calls = callsIn(goPackage, 'AddKnownTypeWithName');
  const isListed = (site: SchemeSite): boolean =>
    !calls.some(({ file, call }) => file === site.file && contains(call, site.span));
  if (own.length > 0)
    return own.every(isListed) ? writeSchemeEntries(writer) : giveUp('it is registered under another name');

  const near = writer.others.filter((site) => site.file.directory === goPackage.directory && isListed(site));
  const shared = near.filter((site) => site.file === file || site.file !== site.kind.type.file);
  const entries = [kind.name, ...(list ? [`${kind.name}List`] : [])].map((name) => `&${name}{}`);
  if (shared.length > 0 && shared.length * 2 >= near.length) {
    if (!addLineLike(writer, shared, entries))
      writer.addEntry(shared.map(entryOf), { entries: () => entries, among: [] });
    return;
  }
  if (!addToEmptyList(writer, entries)) addInit(writer, entries.join(', '));
}

/** Where each Kind shares a line with its List and nothing else, the new one gets such a line too. */
function addLineLike(writer: SchemeWriter, sites: readonly SchemeSite[], entries: readonly string[]): boolean {
  const lines = sites.map(({ file, span, kind: { name } }) => {
    const line = lineAround(file.text, span.start);
    const pair = new RegExp(String.raw`^(\t+(?:\w+\.Register\()?)&${name}\{\}, &${name}List\{\}([),])\r?$`);
    return { file, span: line, frame: pair.exec(file.text.slice(line.start, line.end)) };
  });
  const last = lines.at(-1);
  if (!last?.frame || !lines.every(({ frame }) => frame)) return false;
  const [, lead = '', trail] = last.frame;
  if (lead.endsWith('(') !== (trail === ')')) return false;
  writer.addBelow(last, lead + entries.join(', ') + trail);
  return true;
}

function callsIn({ files }: GoPackage, name: string): { file: SourceFile; call: Call }[] {
  return files
    .filter((file) => !file.isGenerated && file.includes(name))
    .flatMap((file) =>
      file.go.sections
        .filter(({ text }) => text.includes(name))
        .flatMap((section) => file.go.find('call', section))
        .flatMap((call) => (nameOf(call.callee) === name ? [{ file, call }] : [])),
    );
}

/** The name of the slice that the package spreads into AddKnownTypes. */
function sliceOf(goPackage: GoPackage): string | undefined {
  return callsIn(goPackage, 'AddKnownTypes')
    .map(({ file, call }) => /(?<![\w.])(\w+)\.\.\.,?\s*\)$/.exec(file.text.slice(call.start, call.end))?.[1])
    .find((name) => name && goPackage.declared(name));
}

function addToEmptyList(writer: SchemeWriter, entries: readonly string[]): boolean {
  const { kind, registry } = writer;
  const goPackage = kind.type.package;
  const empty = callsIn(goPackage, 'AddKnownTypes').find(
    ({ file, call }) =>
      call.args.length === 1 &&
      (file === kind.type.file || !registry.kindsIn(goPackage).some(({ type }) => type.file === file)),
  );
  const slice = sliceOf(goPackage);
  const declared = slice ? goPackage.declared(slice) : undefined;
  const literal = declared?.file.go.find('composite', declared.declaration)[0];
  const isAppendedTo = writer.others.some(({ file }) => file.includes(`append(${slice},`)) || slice !== 'knownTypes';
  const list: Location | undefined = empty
    ? { file: empty.file, span: empty.call }
    : declared && literal && !isAppendedTo
      ? { file: declared.file, span: literal }
      : undefined;
  if (!list) return false;

  const { file, span } = list;
  const close = { start: span.end - 1, end: span.end - 1 };
  const { start } = lineAround(file.text, close.start);
  const indent = /^\t*/.exec(file.text.slice(start))?.[0] ?? '';
  const lines = entries.map((entry) => `${indent}\t${entry},\n`).join('');
  if (start + indent.length === close.start) writer.replace({ file, span: { start, end: start } }, lines);
  else writer.replace({ file, span: close }, empty ? `, ${entries.join(', ')}` : `\n${lines}${indent}`);
  return true;
}

function addInit(writer: SchemeWriter, entries: string): void {
  const { file, package: goPackage } = writer.kind.type;
  const slice = sliceOf(goPackage);
  const statement = slice ? `${slice} = append(${slice}, ${entries})` : builderCall(writer, entries);
  const text = `func init() {\n\t${statement}\n}`;
  const idle = file.go.sections.find((section) => /^func init\(\) \{\s*\}$/.test(section.text));
  if (idle) writer.replace({ file, span: idle }, text);
  else writer.append(file, text);
}

/** controller-runtime's builder takes objects, and apimachinery's takes functions. */
function builderCall(writer: SchemeWriter, entries: string): string {
  const { file, package: goPackage } = writer.kind.type;
  const declaredAmong = (...names: string[]): Declared =>
    names.map((name) => goPackage.declared(name)).find(Boolean) ?? giveUp(`its package has no ${names[0]}`);
  const { file: holder, declaration } = declaredAmong('SchemeBuilder', 'schemeBuilder');
  const builder = declaration.name.name;
  if (/\bBuilder\{/.test(holder.text.slice(declaration.start, declaration.end)))
    return `${builder}.Register(${entries})`;
  const runtime = writer.qualifierIn(file, 'k8s.io/apimachinery/pkg/runtime');
  const groupVersion = declaredAmong('SchemeGroupVersion', 'GroupVersion').declaration.name.name;
  return `${builder}.Register(func(s *${runtime}.Scheme) error {\n\t\ts.AddKnownTypes(${groupVersion}, ${entries})\n\t\treturn nil\n\t})`;
}
