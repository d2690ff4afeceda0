import { nameOf } from '../../../syntax/go/ast.js';
import { groupBy } from '../../../syntax/group-by.js';
import { declarationOf, entryOf, giveUp, type Piece, type Scribe } from '../../scribe.js';
import { clientFakes, fakesAmong } from '../layers/client-accessors.js';
import { typedClient } from '../layers/client-interface.js';
import type { CalicoRegistry } from '../registry.js';

/** An accessor stands in Interface itself, or in a small interface that Interface embeds. */
export function writeInterfaceAccessor(scribe: Scribe<CalicoRegistry>): void {
  const holders = groupBy(scribe.others, ({ file, span }) => file.go.sectionAt(span.start)?.name === 'Interface');
  const [direct = [], wrapped = []] = [holders.get(true), holders.get(false)];
  if (direct.length > wrapped.length) return scribe.addEntry(direct.map(entryOf));

  const embeds = wrapped.flatMap(({ kind, file, span }): Piece[] => {
    const whole = file.go.declared('Interface');
    const holder = file.go.sectionAt(span.start)?.name;
    const listed = whole?.kind === 'type' && whole.type.kind === 'interface' ? whole.type.embeds : [];
    return listed.filter((embed) => nameOf(embed) === holder).map((embed) => ({ kind, file, span: embed }));
  });
  const model = scribe.plainest(wrapped.map(declarationOf));
  const { file } = model;
  const text = scribe.copy(model, file);
  const accessor = scribe.registry.codeNamesOf(scribe.kind).accessor ?? '';
  const holder = file.go.types.find(({ start, end, type, name }) => {
    const isEmpty = type.kind === 'interface' && type.methods.length + type.embeds.length === 0;
    return isEmpty ? text.includes(`type ${name.name} `) : file.text.slice(start, end).includes(`\t${accessor} `);
  });
  const name = holder?.name.name ?? /^type (\w+)/m.exec(text)?.[1] ?? '';
  if (!holder && scribe.registry.project.packageOf(file).declared(name)) giveUp(`${name} is something else already`);
  if (!holder) scribe.addEntry(wrapped.map(declarationOf), { entries: () => [text] });
  else if (!file.text.slice(holder.start, holder.end).includes(accessor))
    scribe.replace({ file, span: holder }, text.slice(text.search(/^type /m)));
  if (!new RegExp(String.raw`^\s+${name}\s*$`, 'm').test(file.text)) scribe.addEntry(embeds, { entries: () => [name] });
}

export function writeFakes(scribe: Scribe<CalicoRegistry>): void {
  for (const methods of fakesAmong(scribe.registry, scribe.registry.sites(clientFakes))) {
    if (!methods.some(({ kind }) => kind === scribe.kind))
      scribe.addEntry(methods.filter(({ kind }) => !kind.twin).map(declarationOf));
  }
}

export function writeUpdateStatus(scribe: Scribe<CalicoRegistry>): void {
  const isUpdateStatus = ({ name }: { name: string }): boolean => name === 'UpdateStatus';
  const [own = giveUp('it has no typed client')] = scribe.registry.sites(typedClient, scribe.kind);
  const { file, type } = own;
  const update = type.methods.find(({ name }) => name.name === 'Update') ?? giveUp('its client has no Update');
  scribe.addBelow({ file, span: update }, `\tUpdateStatus${file.text.slice(update.name.end, update.end)}`);
  if (file.go.sections.some(isUpdateStatus)) return;

  const methods = scribe.others.flatMap((site) =>
    site.file.go.sections.filter(isUpdateStatus).map((span) => declarationOf({ ...site, span })),
  );
  const above = file.go.sections.find(({ name }) => name === 'Update') ?? giveUp('its client has no Update');
  scribe.addBelow({ file, span: above }, `\n${scribe.copy(scribe.plainest(methods), file)}`);
}
