import { elementOf, fieldOf, celTypeOfProperty, withoutOptional, type CelType } from '../../api/cel/types.js';
import { subjectsOf, validationsIn, type Validation } from '../../api/cel/validations.js';
import { groupBy } from '../../base/group-by.js';
import type { Span } from '../../base/span.js';
import type { Project } from '../../go/project.js';
import { spanInFile } from '../../syntax/cel/embedding.js';
import { parseFieldPath } from '../../syntax/cel/field-path.js';
import type { Field } from '../../syntax/go/ast.js';
import type { FieldForm } from '../site.js';
import type { FieldLayer } from './layer.js';
import { jsonNamesOf, siteAt, typeFilesAmong } from './sites.js';

interface Reference {
  readonly form: FieldForm;
  readonly span: Span;
  readonly field: Field;
}

export const celRules: FieldLayer = {
  id: 'cel-rule',
  title: 'CEL rules',
  sitesOf(field, files) {
    // CEL spells anything but letters and digits in its own way.
    const stems = jsonNamesOf(field).map((name) => name.replace(/[^A-Za-z\d].*/, ''));
    return typeFilesAmong(field, files)
      .flatMap(validationsIn)
      .filter(({ marker }) => stems.some((stem) => marker.text.includes(stem)))
      .flatMap((validation) =>
        [...groupBy(referencesIn(field.index.project, validation), ({ span }) => span.start).values()].flatMap(
          (same) => {
            const ours = same.filter((each) => field.has(each.field));
            // The rule of an inline struct runs on each struct that holds it.
            return ours[0]
              ? { ...siteAt(ours[0].form, validation.file, ours[0].span), isShared: ours.length < same.length }
              : [];
          },
        ),
      );
  },
};

function* referencesIn(project: Project, validation: Validation): Iterable<Reference> {
  const { expressions, fieldPath } = validation;
  for (const subject of subjectsOf(project, validation)) {
    for (const expression of expressions) {
      const typing = subject.typingOf(expression);
      for (const { operand, field: word } of typing?.selections ?? []) {
        const within = typing && withoutOptional(typing.typeOf(operand));
        const field = within && fieldOf(within, word.text)?.declared?.field;
        if (field) yield { form: 'celName', span: spanInFile(expression.written, word), field };
      }
    }
    if (!fieldPath) continue;
    let within: CelType = subject.self;
    for (const step of parseFieldPath(fieldPath.value).steps) {
      const property = within.schema?.properties?.get(step.text);
      if (property?.declared)
        yield { form: 'jsonName', span: spanInFile(fieldPath, step), field: property.declared.field };
      within = property ? celTypeOfProperty(property) : elementOf(within);
    }
  }
}
