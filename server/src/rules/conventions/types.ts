import { MAX_CHAIN, underlying, type Type } from '../../go/resolved.js';
import type { Rule } from '../rule.js';
import { convention, type ApiField } from './fields.js';

const DURATIONS = ['time.Duration', 'k8s.io/apimachinery/pkg/apis/meta/v1.Duration'];

export function qualifiedName(type: Type): string | undefined {
  return type.kind === 'named' || type.kind === 'unknown' ? `${type.importPath}.${type.name}` : undefined;
}

/** A `[]byte` is a string in JSON. */
export function isBytes(type: Type): boolean {
  const actual = underlying(type);
  const element = actual.kind === 'slice' ? underlying(actual.element) : undefined;
  return element?.kind === 'basic' && /^(byte|uint8)$/.test(element.name);
}

/** The type and what it is made of, down to a struct, or to a type that writes its own JSON. */
export function partsOf(type: Type): Type[] {
  const parts = [type];
  for (const part of parts) {
    if (parts.length > MAX_CHAIN) break;
    if (part.kind === 'named') {
      if (!['MarshalJSON', 'MarshalText'].some((name) => part.methods(name).length > 0)) parts.push(part.definition);
    } else if ('element' in part && !isBytes(part)) parts.push(part.element);
  }
  return parts;
}

function typeRule(code: string, summary: string, advice: (part: Type, field: ApiField) => string | undefined): Rule {
  return convention(code, summary, (subject) => {
    const found = partsOf(subject.type)
      .map((part) => advice(part, subject))
      .find(Boolean);
    return found ? { span: subject.field.type, message: `${subject.name} holds ${found}` } : undefined;
  });
}

export const integerType = typeRule('integer-type', 'An integer field is neither int32 nor int64.', (part) =>
  part.kind === 'basic' && /^(int|int8|int16|uint\d*|uintptr|byte)$/.test(part.name)
    ? `a Go ${part.name}, whose range some clients and schemas cannot express. Use int32 or int64, with Minimum and Maximum markers.`
    : undefined,
);

export const floatType = typeRule('float-type', 'A field holds a floating-point number.', (part) =>
  part.kind === 'basic' && part.name.startsWith('float')
    ? `a ${part.name}, which may change on its way through JSON and other languages. Use an integer in a smaller unit, or a resource.Quantity.`
    : undefined,
);

export const durationType = typeRule('duration-type', 'A field holds a Go duration.', (part, { name }) =>
  DURATIONS.includes(qualifiedName(part) ?? '')
    ? `a Duration, which clients in other languages must read as Go does. Use an integer with the unit in its name, such as ${name}Seconds.`
    : undefined,
);

function isString(type: Type): boolean {
  const actual = underlying(type);
  return actual.kind === 'unknown' || (actual.kind === 'basic' && actual.name === 'string');
}

export const mapType = typeRule('map-type', 'A field holds a map other than one from strings to strings.', (part) =>
  part.kind === 'map' && !(isString(part.key) && isString(part.element))
    ? 'a map, whose keys look like field names in YAML. Use a list of structs with a name, and +listType=map.'
    : undefined,
);
