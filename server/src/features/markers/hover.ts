import { spanOf } from '../../syntax/markers/source.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Hover } from '../assistance.js';
import { markerLineAt } from './at.js';
import { describeArgument, describeMarker, describeValue } from './describe.js';
import { slotAt } from './slot.js';

export function markerHover(file: SourceFile, offset: number): Hover | undefined {
  const line = markerLineAt(file, offset);
  const slot = line && (slotAt(line.source, offset) ?? slotAt(line.source, line.source.offset));
  if (!slot?.definition) return undefined;
  const { definition } = slot;
  const focus =
    slot.kind !== 'name' && slot.argument
      ? describeArgument(definition, slot.argument)
      : slot.kind === 'value'
        ? describeValue(slot.takes)
        : undefined;
  return { span: spanOf(slot.word), markdown: describeMarker(definition, { focus }) };
}
