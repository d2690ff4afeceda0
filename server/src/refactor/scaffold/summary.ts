import { counted } from '../../syntax/counted.js';
import type { NewKind } from './index.js';

/** What to do next, and then what is written in each layer. */
export function summaryOf(result: NewKind): string[] {
  const { kind, registry, written } = result;
  const rows = [
    ...result.started.map((path, index) => [index > 0 ? '' : 'New package', path]),
    ['API type', kind.type.file.path],
    ...registry.layers.flatMap((layer) =>
      [...(written.get(layer) ?? [])].map((path, index) => [index > 0 ? '' : layer.title, path]),
    ),
  ];
  const width = Math.max(...rows.map(([title = '']) => title.length));
  const offers = registry.layers.flatMap((layer) =>
    layer.offer && registry.has(layer) && !written.has(layer) ? [layer.offer] : [],
  );
  const doubts = result.leftovers.filter(({ isDoubtful }) => isDoubtful).map(({ message }) => message);
  return [
    ...nextSteps(result),
    ...section(`Code that may need ${kind.name} too:`, doubts),
    ...section(
      'Written:',
      rows.map(([title = '', path]) => `${title.padEnd(width)}  ${path}`),
    ),
    ...section(
      'Optional layers, not written:',
      offers.map(({ name, gives }) => `--with ${name}: ${gives}`),
    ),
  ];
}

/** The part of the summary that nobody should miss. */
export function briefOf(result: NewKind): string[] {
  const doubts = result.leftovers.filter(({ isDoubtful }) => isDoubtful).length;
  const review = `Review ${counted(doubts, 'place')} where the other Kinds are named and ${result.kind.name} is not.`;
  return [...nextSteps(result), ...(doubts > 0 ? [review] : [])];
}

function nextSteps({ shape, plan, kind, commands: generators, leftovers }: NewKind): string[] {
  const unwritten = leftovers.filter(({ isDoubtful }) => !isDoubtful).map(({ message }) => `  ${message}`);
  const commands = generators.map((command) => `\`${command}\``).join(' and ');
  return [
    `${shape.name} (${[kind.group, kind.version].filter(Boolean).join('/')}, ${shape.plural}, ${shape.scope}${shape.status ? ', with status' : ''}): ${counted(plan.created.size, 'file')} created, ${plan.byFile.size} edited.`,
    `Next, give ${shape.name}Spec its fields in ${kind.type.file.path}, and run ${commands || 'the code generators'}. Nothing compiles until then.`,
    ...(unwritten.length > 0 ? ['Left for you to write:', ...unwritten] : []),
  ];
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', heading, ...lines.map((line) => `  ${line}`)] : [];
}
