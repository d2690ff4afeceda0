import { counted } from '../../base/counted.js';
import { listed, type Summary } from '../summary.js';
import type { NewKind } from './index.js';

export function headlineOf({ shape, kind, plan }: NewKind): string {
  const version = [kind.group, kind.version].filter(Boolean).join('/');
  const traits = [version, shape.plural, shape.scope, ...(shape.status ? ['with status'] : [])];
  return `${shape.name} (${traits.join(', ')}): ${counted(plan.created.size, 'file')} created, ${plan.byFile.size} edited.`;
}

/** What to do next, and then what is written in each layer. */
export function summaryOf(result: NewKind): Summary {
  const { shape, kind, registry, written, leftovers } = result;
  const commands = result.commands.map((command) => `\`${command}\``).join(' and ');
  const offers = registry.layers.flatMap((layer) =>
    layer.offer && registry.has(layer) && !written.has(layer) ? [layer.offer] : [],
  );
  const unwritten = leftovers.filter(({ isDoubtful }) => !isDoubtful).map(({ message }) => message);
  const doubts = leftovers.filter(({ isDoubtful }) => isDoubtful).map(({ message }) => message);
  const review = `Review ${counted(doubts.length, 'place')} where the other Kinds are named and ${kind.name} is not.`;
  return {
    headline: headlineOf(result),
    next: [
      `Next, give ${shape.name}Spec its fields in ${kind.type.file.path}, and run ${commands || 'the code generators'}. Nothing compiles until then.`,
    ],
    notes: [...listed('Left for you to write:', unwritten), ...(doubts.length > 0 ? [{ text: review }] : [])],
    changed: [
      { layer: 'New package', details: result.started },
      { layer: 'API type', details: [kind.type.file.path] },
      ...registry.layers.map((layer) => ({ layer: layer.title, details: [...(written.get(layer) ?? [])] })),
    ].filter(({ details }) => details.length > 0),
    details: [
      ...listed(`Code that may need ${kind.name} too:`, doubts),
      ...listed(
        'Optional layers, not written:',
        offers.map(({ name, gives }) => `--with ${name}: ${gives}`),
      ),
    ],
    review: leftovers.map(({ file, span, reason, message }) => ({ file, span, reason, title: message })),
    isPartial: unwritten.length > 0,
  };
}
