import { ruleCodeOf, type Layer } from '../../layouts/layer.js';
import { counted } from '../../syntax/counted.js';
import type { Location } from '../../workspace/source-file.js';
import type { NewKind } from './index.js';

/** A layer that the Kind needs or that was asked for, and that a person has to write. */
export interface Unwritten extends Location {
  readonly layer: Layer;
  readonly message: string;
}

export function unwrittenOf({ registry, kind, failed }: NewKind): Unwritten[] {
  return registry.checklistOf(kind).flatMap(({ layer, gap }) => {
    const isGenerated = ruleCodeOf(layer) === 'stale-generated';
    const cause = failed.get(layer);
    if (isGenerated || !(gap ?? cause)) return [];
    const { file, span } = gap?.at ?? { file: kind.type.file, span: kind.type.declaration.name };
    return [{ file, span, layer, message: `${layer.title}${cause ? `: ${cause}` : ''}. ${gap?.remedy ?? ''}`.trim() }];
  });
}

/** What is written in each layer, what is not, and what to do next. */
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
  const [headline = '', ...advice] = briefOf(result);
  return [
    headline,
    ...rows.map(([title = '', path]) => `  ${title.padEnd(width)}  ${path}`),
    ...(offers.length > 0
      ? ['', 'Optional layers, not written:', ...offers.map(({ name, gives }) => `  --with ${name}: ${gives}`)]
      : []),
    '',
    ...advice,
  ];
}

/** The part of the summary that nobody should miss. */
export function briefOf(result: NewKind): string[] {
  const { shape, plan, kind, registry } = result;
  const unwritten = unwrittenOf(result).map(({ message }) => `  ${message}`);
  const commands = registry.generateCommands.map((command) => `\`${command}\``).join(' and ');
  return [
    `${shape.name} (${[kind.group, kind.version].filter(Boolean).join('/')}, ${shape.plural}, ${shape.scope}${shape.status ? ', with status' : ''}): ${counted(plan.created.size, 'file')} created, ${plan.byFile.size} edited.`,
    ...(unwritten.length > 0 ? ['Left for you to write:', ...unwritten] : []),
    `Next, give ${shape.name}Spec its fields in ${kind.type.file.path}, and run ${commands || 'the code generators'}. Nothing compiles until then.`,
  ];
}
