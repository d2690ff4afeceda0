import { fieldValue } from '../../../syntax/go/ast.js';
import type { Layer } from '../../../layers/layer.js';
import { scanCalls } from '../functions.js';
import type { CalicoRegistry } from '../registry.js';

export const fieldLabels: Layer<CalicoRegistry> = {
  id: 'field-label-conversion',
  title: 'Field selectors',
  find: (registry) =>
    scanCalls(registry, registry.apiDirectory, 'AddFieldLabelConversionFunc').flatMap(
      ({
        file,
        call: {
          args: [target],
        },
      }) => {
        const literal = target?.kind === 'composite' ? target : undefined;
        const named = literal
          ? (fieldValue(literal, 'Kind') ?? literal.elements[2]?.value)
          : target?.kind === 'call'
            ? target.args[0]
            : undefined;
        const mention = registry.mentions.ofConstant(file, named);
        return mention ? [{ kind: mention.kind, file, span: mention.span, extent: target }] : [];
      },
    ),
  required: 'It is optional: name and namespace can be selected without it.',
};
