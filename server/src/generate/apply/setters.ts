// The `With…` method of one field, and the helper that allocates what it sets.
import { SUFFIX } from './committed.js';
import type { Member } from './members.js';

const DECLARATIVE = 'field in the declarative configuration';
const chaining = (verb: string): string =>
  `// and returns the receiver, so that objects can be ${verb} by chaining "With" function invocations.`;

/** Without its package. */
export function bareName(type: string): string {
  return type.slice(type.lastIndexOf('.') + 1).replace(/^\*/, '');
}

export function ensureCall(type: string): string {
  return `\tb.ensure${bareName(type)}Exists()`;
}

/** It is named after `type`, and gives `field` an empty `literal`. */
export function ensureMethod(owner: string, type: string, field: string, literal: string): string {
  return [
    `func (b *${owner}${SUFFIX}) ensure${bareName(type)}Exists() {`,
    `\tif b.${field} == nil {`,
    `\t\tb.${field} = &${literal}{}`,
    '\t}',
    '}',
  ].join('\n');
}

/** `place` selects the field from the receiver, and `preparation` allocates the struct that it is in. */
export function setter(owner: string, member: Member, place: string, preparation: readonly string[]): string {
  const { field, shape, operand, isConfiguration, holdsPointers } = member;
  const { name } = field;
  const method = (comment: string[], parameter: string, body: string[]): string =>
    [
      ...comment,
      `func (b *${owner}${SUFFIX}) With${name}(${parameter}) *${owner}${SUFFIX} {`,
      ...preparation,
      ...body,
      '\treturn b',
      '}',
    ].join('\n');

  if (shape === 'value')
    return method(
      [
        `// With${name} sets the ${name} ${DECLARATIVE} to the given value`,
        chaining('built'),
        `// If called multiple times, the ${name} field is set to the value of the last call.`,
      ],
      `value ${isConfiguration ? '*' : ''}${operand}`,
      [`\t${place} = ${isConfiguration ? '' : '&'}value`],
    );

  if (shape === 'map')
    return method(
      [
        `// With${name} puts the entries into the ${name} ${DECLARATIVE}`,
        chaining('build'),
        `// If called multiple times, the entries provided by each call will be put on the ${name} field,`,
        `// overwriting an existing map entries in ${name} field with the same key.`,
      ],
      `entries ${operand}`,
      [
        `\tif ${place} == nil && len(entries) > 0 {`,
        `\t\t${place} = make(${operand}, len(entries))`,
        '\t}',
        '\tfor k, v := range entries {',
        `\t\t${place}[k] = v`,
        '\t}',
      ],
    );

  const list = shape === 'slicePointer' ? `*${place}` : place;
  const takesPointers = isConfiguration || holdsPointers;
  return method(
    [
      `// With${name} adds the given value to the ${name} ${DECLARATIVE}`,
      chaining('build'),
      `// If called multiple times, values provided by each call will be appended to the ${name} field.`,
    ],
    `values ...${isConfiguration || member.pointsToConfiguration ? '*' : ''}${operand}`,
    [
      ...(shape === 'slicePointer' ? [ensureCall(operand)] : []),
      '\tfor i := range values {',
      ...(takesPointers
        ? ['\t\tif values[i] == nil {', `\t\t\tpanic("nil value passed to With${name}")`, '\t\t}']
        : []),
      `\t\t${list} = append(${list}, ${takesPointers ? '*' : ''}values[i])`,
      '\t}',
    ],
  );
}
