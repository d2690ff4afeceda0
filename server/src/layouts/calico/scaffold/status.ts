// Status is added to the code that a Kind has, so that it serves either scope and keeps whatever the Kind does itself.
import type { KindType } from '../../../api/kind-types.js';
import type { Section } from '../../../syntax/go/file.js';
import { lineAround, type Span } from '../../../base/span.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import type { Layer, Site } from '../../../layers/layer.js';
import { declarationOf, expected, giveUp, type Model, type Piece, type Writer } from '../../../layers/writer.js';
import { callsTo } from '../functions.js';
import type { CalicoRegistry } from '../registry.js';

type StatusWriter = Writer<CalicoRegistry>;
type CalicoLayer = Layer<CalicoRegistry>;

function sectionOf({ file, span }: Site): Section {
  return file.go.sectionAt(span.start) ?? expected('a declaration', { file, span });
}

function wholeFile({ kind, file }: Site): Piece {
  return { kind, file, span: { start: 0, end: file.text.length } };
}

function headOf(file: SourceFile, { start }: Span): Span {
  return { start, end: start + file.text.slice(start).search(/\{\r?\n/) };
}

function matchesIn(file: SourceFile, within: Span, pattern: RegExp): (Span & { groups: string[] })[] {
  return [...file.text.slice(within.start, within.end).matchAll(pattern)].map((match) => {
    const start = within.start + match.index;
    return { start, end: start + match[0].length, groups: [...match] };
  });
}

export function writeWrapperStatus(writer: StatusWriter, wrapper: KindType | undefined): void {
  const { kind } = writer;
  const { file, spec, declaration } = wrapper ?? giveUp('it has no v1 wrapper yet');
  const { status } = kind.type;
  const isPointer = status?.type.kind === 'pointer';
  const typeName = status && kind.type.file.text.slice(status.type.start + Number(isPointer), status.type.end);
  if (kind.twin) giveUp('the Kind is stored as another type');
  if (spec?.type.kind !== 'name') expected('a Spec field of a named type', { file, span: declaration });
  if (!/^\w+$/.test(typeName ?? ''))
    expected('a Status whose type is declared in the same package', {
      file: kind.type.file,
      span: status ?? kind.type.declaration,
    });
  writer.addBelow(
    { file, span: spec },
    `\tStatus ${isPointer ? '*' : ''}${spec.type.qualifier}.${typeName} \`json:"status,omitempty"\``,
  );
}

export function writeStatusRest(
  writer: StatusWriter,
  {
    restRegistry,
    restStrategy,
    storageAdapter,
  }: Record<'restRegistry' | 'restStrategy' | 'storageAdapter', CalicoLayer>,
): void {
  const { registry, kind } = writer;
  const [storage, strategy] = [restRegistry, restStrategy].map(
    (layer) => registry.sites(layer, kind)[0] ?? giveUp(`it has no ${layer.title} yet`),
  ) as [Site, Site];
  const isPointer = (each: Site['kind']): boolean => each.type.status?.type.kind === 'pointer';
  const alike = writer.others.filter((site) => isPointer(site.kind) === isPointer(kind));
  const strategies = (alike.length > 0 ? alike : writer.others).flatMap((site) =>
    registry.sites(restStrategy, site.kind),
  );
  const ofStrategy = writer.plainest(strategies.map(wholeFile));
  const sibling =
    registry.sites(restRegistry, ofStrategy.kind)[0] ??
    expected(`the NewREST of ${ofStrategy.kind.name} beside its strategy`, ofStrategy);
  const model = { ...wholeFile(sibling), others: writer.others.map(wholeFile) };

  writer.addDeclarations(model, ({ name }) => name === 'StatusREST', storage.file);
  if (sectionOf(storage).text.includes('StatusREST')) return;
  returnStatusRest(writer, storage, model, sectionOf(sibling));
  writer.addDeclarations(ofStrategy, ({ name }) => name === 'NewStatusStrategy', strategy.file);
  keepStatusOutOfUpdates(writer, strategy.file, ofStrategy);
  for (const { file } of registry.sites(storageAdapter, kind)) copyStatusInConverter(writer, file);
}

/** NewREST gets the model's signature, and what the model does once its store is made. */
function returnStatusRest(writer: StatusWriter, own: Site, model: Model, theirs: Section): void {
  const { file } = own;
  const ours = sectionOf(own);
  const [declaration] = ours.parsed.declarations;
  const storeIn = (source: SourceFile, section: Section): Span | undefined =>
    source.go.find('assignment', section).find(({ start }) => source.text.startsWith('store := ', start));
  const [store, result] = [storeIn(model.file, theirs), file.go.find('return', ours).at(-1)];
  if (!store) expected('`store :=` in NewREST', { file: model.file, span: theirs });
  if (!storeIn(file, ours)) expected('`store :=` in NewREST', own);
  if (!result || declaration?.kind !== 'func' || declaration.parameters.length !== 2)
    expected('a NewREST with two parameters and a return statement', own);

  const [first, second] = callsTo(model.file, theirs, 'GetStorage');
  const [ownCall] = callsTo(file, ours, 'GetStorage');
  const argumentsOf = ({ callee, end }: NonNullable<typeof first>): Span => ({ start: callee.end, end });
  const madeAt = Math.max(store.end, first?.end ?? 0);
  const span = {
    start: madeAt + model.file.text.slice(madeAt).search(/\S/),
    end: model.file.go.find('return', theirs).at(-1)?.end ?? 0,
  };
  // The Kind's own arguments hold the key function for its scope.
  const patches =
    second && ownCall ? [{ span: argumentsOf(second), newText: file.text.slice(ownCall.callee.end, ownCall.end) }] : [];
  const [rest, ownRest] = [model.file.go.find('return', theirs).at(-1)?.values[0], result.values[0]];
  if (rest && ownRest) patches.push({ span: rest, newText: file.text.slice(ownRest.start, ownRest.end) });

  writer.replace({ file, span: headOf(file, ours) }, writer.copy({ ...model, span: headOf(model.file, theirs) }, file));
  for (const failure of matchesIn(file, ours, /\breturn nil, (?=\w)/g))
    writer.replace({ file, span: failure }, 'return nil, nil, ');
  const apart = /\n\r?\n\s*$/.test(file.text.slice(ours.start, result.start)) ? '' : '\n\t';
  writer.replace({ file, span: result }, apart + writer.copy({ ...model, span, patches: () => patches }, file));
}

/** Only a hook that does nothing yet is replaced. */
function keepStatusOutOfUpdates(writer: StatusWriter, file: SourceFile, model: Model): void {
  for (const hook of file.go.sections.filter(
    ({ name, text }) => name.startsWith('PrepareFor') && /\{\s*\}$/.test(text),
  )) {
    const theirs = model.file.go.sections.find(
      ({ name, receiver }) => name === hook.name && receiver === hook.receiver,
    );
    if (!theirs?.text.includes('.Status')) continue;
    const { status } = writer.kind.type;
    const isPointer = status?.type.kind === 'pointer';
    const empty = (type: string): string =>
      isPointer ? 'nil' : `${type}${writer.kind.type.file.text.slice(status?.type.start, status?.type.end)}{}`;
    const text = writer.copy({ ...model, span: declarationOf({ ...model, span: theirs }).span }, file);
    writer.replace(
      { file, span: hook },
      text.replace(/(?<=\.Status = )&?(\w+\.)\w+\{\}/, (_, qualifier: string) => empty(qualifier)),
    );
  }
}

/** The Kind's constructor becomes the builder that both constructors call, as the model's is. */
export function writeStatusAdapter(writer: StatusWriter, storageAdapter: CalicoLayer): void {
  const [own = giveUp('it has no storage adapter yet')] = writer.registry.sites(storageAdapter, writer.kind);
  const { file } = own;
  const ours = sectionOf(own);
  const model = writer.plainest(writer.others.map(declarationOf));
  const statusConstructor = writer.copy(model, file);
  if (file.includes('.UpdateStatus(')) return writer.addBelow({ file, span: ours }, `\n${statusConstructor}`);

  const [constructor] = writer.registry.sites(storageAdapter, model.kind).map(sectionOf);
  const builder = model.file.go.sections.find(({ text }) => text.includes('.UpdateStatus('));
  const [client] = matchesIn(file, ours, /\{\s*c := CreateClientFromConfig\(\)/g);
  const [update] = matchesIn(file, ours, /^([ \t]*)return c\.\w+\(\)\.Update\(.*\)(?=\r?$)/gm);
  const flag = builder && /(\w+) bool\)/.exec(builder.text)?.[1];
  if (!constructor || !builder || !flag) expected('a function with a bool parameter that calls UpdateStatus', model);
  if (!client) expected(`\`c := CreateClientFromConfig()\` first in ${ours.name}`, own);
  if (!update) expected(`\`return c.….Update(…)\` in ${ours.name}`, own);

  const copy = (span: Span): string => writer.copy({ ...model, span }, file);
  const declarations = [copy(constructor), statusConstructor, `${copy(headOf(model.file, builder))}{`];
  writer.replace({ file, span: { start: ours.start, end: client.end } }, declarations.join('\n\n'));
  const [line = '', indent] = update.groups;
  writer.replace(
    { file, span: update },
    `${indent}if ${flag} {\n\t${line.replace('.Update(', '.UpdateStatus(')}\n${indent}}\n${line}`,
  );
}

/** A converter that copies field by field would drop the status. */
function copyStatusInConverter(writer: StatusWriter, file: SourceFile): void {
  if (/\.Status = /.test(file.text)) return;
  for (const { start, groups } of matchesIn(
    file,
    { start: 0, end: file.text.length },
    /^\t+\w+\.Spec = \w+\.Spec(?=\r?$)/gm,
  ))
    writer.addBelow({ file, span: lineAround(file.text, start) }, groups[0]?.replaceAll('.Spec', '.Status') ?? '');
}
