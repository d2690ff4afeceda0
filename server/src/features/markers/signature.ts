import { generatorProfileOf } from '../../api/generator-profile.js';
import type { Span } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { markerLineAt } from './at.js';
import { describeValue } from './describe.js';
import { slotAt } from './slot.js';
import { usageOf } from './usage.js';

export interface Signature {
  readonly label: string;
  readonly documentation: string;
  /** Each span is in the label. */
  readonly parameters: readonly { readonly span: Span; readonly documentation: string }[];
  /** Past the last parameter if the cursor is on none. */
  readonly active: number;
}

export function signatureAt(file: SourceFile, offset: number): Signature | undefined {
  const line = markerLineAt(file, offset);
  const slot = line && slotAt(line.source, offset);
  if (!slot || slot.kind === 'name') return undefined;
  const { label, parts } = usageOf(slot.definition, generatorProfileOf(file).version);
  const current =
    slot.kind === 'value'
      ? slot.takes
      : (slot.argument ??
        slot.definition.arguments.named.find(
          ({ name }) => name.startsWith(slot.word.text) && !slot.others.some((other) => other.name.text === name),
        ));
  const active = parts.findIndex(({ takes }) => takes === current);
  return {
    label,
    documentation: slot.definition.summary,
    parameters: parts.map(({ takes, span }) => ({ span, documentation: describeValue(takes) })),
    active: active < 0 ? parts.length : active,
  };
}
