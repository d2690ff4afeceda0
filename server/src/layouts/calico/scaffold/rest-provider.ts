import { nameOf, type Assignment, type Call } from '../../../syntax/go/ast.js';
import { memoizeWeakly } from '../../../base/memoize.js';
import { contains, type Span } from '../../../base/span.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import type { Kind, Site } from '../../layer.js';
import { entryOf, giveUp, type Piece, type Writer } from '../../writer.js';
import { callsTo } from '../functions.js';
import { restOptions, restStorage, statusOptions, statusStorage } from '../layers/rest-provider.js';
import { kindServedBy, statusRest } from '../layers/rest-registry.js';
import type { CalicoRegistry } from '../registry.js';

/** The statement that calls a Kind's NewREST. */
interface Construction {
  readonly file: SourceFile;
  readonly statement: Assignment;
  readonly call: Call;
  /** The variables that it reads its options from, and those that it sets. */
  readonly options: readonly string[];
  readonly results: readonly string[];
}

const constructionsIn = memoizeWeakly((registry: CalicoRegistry) => {
  const found = new Map<Kind | undefined, Construction>();
  for (const file of new Set(registry.sites(restStorage).map((site) => site.file))) {
    for (const statement of file.go.sections.flatMap((section) => file.go.find('assignment', section))) {
      const [call] = callsTo(file, statement, 'NewREST');
      if (call?.callee.kind !== 'name') continue;
      const options = call.args.flatMap((each) => (each.kind === 'pointer' && nameOf(each.element)) || []);
      const results = statement.targets.flatMap((target) => nameOf(target) ?? []).slice(0, -1);
      const kind = kindServedBy(registry, registry.project.packageNamedBy(file, call.callee));
      found.set(kind, { file, statement, call, options, results });
    }
  }
  return found;
});

export function constructionOf(registry: CalicoRegistry, kind: Kind): Construction | undefined {
  return constructionsIn(registry).get(kind);
}

/** The variables that a block of options declares: what is looked up, and the options made from that. */
export function variablesOf(site: Site | undefined): (string | undefined)[] {
  const assignments = site?.extent ? site.file.go.find('assignment', site.extent) : [];
  return assignments.map(({ targets }) => nameOf(targets[0]));
}

function optionsBlockOf(site: Site, { shape }: Writer<CalicoRegistry>): Piece {
  const piece = entryOf(site);
  const names = callsTo(site.file, piece.span, 'NewOptions')[0]?.args.at(-1);
  const newText = `[]string{${shape.shortNames.map((name) => `"${name}"`).join(', ')}}`;
  return { ...piece, patches: () => (names?.kind === 'composite' ? [{ span: names, newText }] : []) };
}

function refuseRedeclaring({ registry, kind }: Writer<CalicoRegistry>, file: SourceFile, role: string): void {
  const name = registry.codeNamesOf(kind)[role];
  if (file.text.includes(`\t${name} :=`)) giveUp(`${name} is declared already`);
}

export function writeOptions(writer: Writer<CalicoRegistry>): void {
  const blocks = writer.others
    .filter((site) => variablesOf(site).length === 2)
    .map((site) => optionsBlockOf(site, writer));
  const model = writer.plainest(blocks);
  const { file } = model;
  refuseRedeclaring(writer, file, 'options');
  const last = [restOptions, statusOptions]
    .flatMap((layer) => writer.registry.sites(layer).map(entryOf))
    .filter((piece) => piece.file === file)
    .reduce((a, b) => (a.span.end > b.span.end ? a : b));
  writer.addBelow(last, `\n\t${writer.copy(model, file)}`);
}

export function writeStatusOptions(writer: Writer<CalicoRegistry>): void {
  const [own = giveUp('it has no options')] = writer.registry.sites(restOptions, writer.kind);
  refuseRedeclaring(writer, own.file, 'statusOptions');
  const model = writer.plainest(writer.others.map((site) => optionsBlockOf(site, writer)));
  writer.addBelow(entryOf(own), `\n\t${writer.copy(model, own.file)}`);
}

/** Of the resource, or of its /status: a registry with both gives them in one call. */
export function writeStorage(writer: Writer<CalicoRegistry>, subresource?: 'status'): void {
  const { registry, kind, shape } = writer;
  const entries = [restStorage, statusStorage].flatMap((layer) => registry.sites(layer).map(entryOf));
  const [last = giveUp('there is no storage map')] = entries.toSorted((a, b) => b.span.end - a.span.end);
  const built = constructionOf(registry, kind);
  const result = built?.results[subresource ? 1 : 0];
  if (result) {
    const map = /^\w+/.exec(last.file.text.slice(last.span.start))?.[0];
    const key = [shape.plural, subresource].filter(Boolean).join('/');
    return writer.addBelow(entries.find((entry) => entry.kind === kind) ?? last, `\t${map}["${key}"] = ${result}`);
  }
  if (!subresource && !registry.has(statusRest, kind)) {
    const isWhole = ({ kind: other, span }: Piece): boolean => {
      const call = constructionOf(registry, other)?.call;
      return call?.args.length === 2 && contains(span, call);
    };
    const model = writer.plainest(writer.others.map(entryOf).filter(isWhole));
    return writer.addBelow(last, `\t${writer.copy(model, last.file)}`);
  }

  if (built && built.call.args.length !== 2) giveUp('its NewREST takes arguments of its own');
  const blocks = registry.sites(statusStorage).flatMap((site): Piece[] => {
    const start = constructionOf(registry, site.kind)?.statement.start;
    const span: Span = { start: start ?? 0, end: entryOf(site).span.end };
    const isOwnBlock = entries.every((entry) => entry.kind === site.kind || !contains(span, entry.span));
    return start !== undefined && isOwnBlock ? [{ kind: site.kind, file: site.file, span }] : [];
  });
  const text = writer.copy(writer.plainest(blocks), last.file);
  if (built) writer.replace({ file: built.file, span: built.statement }, text);
  else writer.addBelow(last, `\n\t${text}`);
}
