import { structRule } from './api-structs.js';
import { tagParts } from './tag-parts.js';

export const duplicateProtobufNumber = structRule(
  'duplicate-protobuf-number',
  'Two fields of a struct have one protobuf number.',
  function* ({ file, fields }) {
    const numbered = fields.flatMap((field) => {
      const part = tagParts(file, field, 'protobuf')[1];
      return part && /^\d+$/.test(part.text) ? [{ field, span: part.span, number: Number(part.text) }] : [];
    });
    for (const { field, span, number } of numbered) {
      const first = numbered.find((each) => each.number === number)?.field;
      if (!first || first === field) continue;
      yield {
        file,
        span,
        severity: 'warning',
        needs: { uses: ['protobuf'], ofPackage: true, isOtherwiseHint: true },
        message: `${first.name.name} already has protobuf number ${number}, so no protobuf message can be generated for this struct. Give ${field.name.name} a number that has never been used.`,
        related: [{ file, span: first.name, message: 'The first field with that number.' }],
      };
    }
  },
);
