import { nameOf, type Interface } from '../../../syntax/go/ast.js';
import { groupBy } from '../../../base/group-by.js';
import type { Layer, Site } from '../../../layers/layer.js';
import { declarationOf, entryOf, giveUp, type Piece, type Writer } from '../../../layers/writer.js';
import type { CalicoRegistry } from '../registry.js';

/** An accessor stands in Interface itself, or in a small interface that Interface embeds. */
export function writeInterfaceAccessor(writer: Writer<CalicoRegistry>): void {
  const holders = groupBy(writer.others, ({ file, span }) => file.go.sectionAt(span.start)?.name === 'Interface');
  const [direct = [], wrapped = []] = [holders.get(true), holders.get(false)];
  if (direct.length > wrapped.length) return writer.addEntry(direct.map(entryOf));

  const embeds = wrapped.flatMap(({ kind, file, span }): Piece[] => {
    const whole = file.go.declared('Interface');
    const holder = file.go.sectionAt(span.start)?.name;
    const listed = whole?.kind === 'type' && whole.type.kind === 'interface' ? whole.type.embeds : [];
    return listed.filter((embed) => nameOf(embed) === holder).map((embed) => ({ kind, file, span: embed }));
  });
  const model = writer.plainest(wrapped.map(declarationOf));
  const { file } = model;
  const text = writer.copy(model, file);
  const accessor = writer.registry.codeNamesOf(writer.kind).accessor ?? '';
  const holder = file.go.types.find(({ start, end, type, name }) => {
    const isEmpty = type.kind === 'interface' && type.methods.length + type.embeds.length === 0;
    return isEmpty ? text.includes(`type ${name.name} `) : file.text.slice(start, end).includes(`\t${accessor} `);
  });
  const name = holder?.name.name ?? /^type (\w+)/m.exec(text)?.[1] ?? '';
  if (!holder && writer.registry.project.packageOf(file).declared(name)) giveUp(`${name} is something else already`);
  if (!holder) writer.addEntry(wrapped.map(declarationOf), { entries: () => [text] });
  else if (!file.text.slice(holder.start, holder.end).includes(accessor))
    writer.replace({ file, span: holder }, text.slice(text.search(/^type /m)));
  if (!new RegExp(String.raw`^\s+${name}\s*$`, 'm').test(file.text)) writer.addEntry(embeds, { entries: () => [name] });
}

export function writeUpdateStatus(
  writer: Writer<CalicoRegistry>,
  typedClient: Layer<CalicoRegistry, Site & { readonly type: Interface }>,
): void {
  const isUpdateStatus = ({ name }: { name: string }): boolean => name === 'UpdateStatus';
  const [own = giveUp('it has no typed client')] = writer.registry.sites(typedClient, writer.kind);
  const { file, type } = own;
  const update = type.methods.find(({ name }) => name.name === 'Update') ?? giveUp('its client has no Update');
  writer.addBelow({ file, span: update }, `\tUpdateStatus${file.text.slice(update.name.end, update.end)}`);
  if (file.go.sections.some(isUpdateStatus)) return;

  const methods = writer.others.flatMap((site) =>
    site.file.go.sections.filter(isUpdateStatus).map((span) => declarationOf({ ...site, span })),
  );
  const above = file.go.sections.find(({ name }) => name === 'Update') ?? giveUp('its client has no Update');
  writer.addBelow({ file, span: above }, `\n${writer.copy(writer.plainest(methods), file)}`);
}
