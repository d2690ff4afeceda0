// The statements that copy a value. Lines have no indentation yet.
import type { Dialect } from './dialect.js';
import type { Shape } from './shape.js';
import { LOOKS_INTO_ALIASES } from './shapes.js';
import { Unsupported, type Ask } from './variants.js';

export const COPIES_MAP_VALUE = 'a map value is read into inVal';
export const KEEPS_POINTED_NAME = 'a map or slice behind a pointer is written by name';

/** Stands for a field's name, so that fields of one type have the same statement. */
export const FIELD = '\x01';

export function isReference({ kind }: Shape): boolean {
  return kind === 'map' || kind === 'slice' || kind === 'pointer';
}

function unlessNil(from: string, to: string, body: string): string {
  return `if ${from} != nil {\nin, out := &${from}, &${to}\n${body}\n}`;
}

export class Statements {
  constructor(
    private readonly dialect: Dialect,
    private readonly ask: Ask,
  ) {}

  /** Empty where the assignment of the whole struct is enough. */
  field(shape: Shape): string {
    const [from, to] = [`in.${FIELD}`, `out.${FIELD}`];
    if (shape.own === 'value') return `${to} = ${from}.DeepCopy()`;
    if (shape.own) return `${from}.DeepCopyInto(&${to})`;
    if (shape.kind === 'basic') return '';
    if (isReference(shape)) return unlessNil(from, to, this.reference(shape));
    if (shape.kind === 'struct') return this.isAssigned(shape) ? `${to} = ${from}` : `${from}.DeepCopyInto(&${to})`;
    if (shape.kind === 'array' && this.dialect === 'deepcopy-gen') return `${to} = ${from}`;
    return `if ${from} != nil {\n${to} = ${from}.${this.methodOf(shape)}()\n}`;
  }

  /** Copies `*in`, which is a map, a slice or a pointer that is not nil, to `*out`. */
  reference(shape: Shape, name = shape.name, depth = 0): string {
    const element = shape.element?.();
    if (!element || depth > 20) throw new Unsupported('a map, slice or pointer holds itself');
    const inner = (innerName = element.name): string => this.reference(element, innerName, depth + 1);
    if (shape.kind === 'pointer') return this.pointed(element, inner);
    const made = `*out = make(${name()}, len(*in))`;
    if (shape.kind === 'map') return `${made}\nfor key, val := range *in {\n${this.mapValue(element, inner)}\n}`;
    if (!element.own && element.isFlat()) return `${made}\ncopy(*out, *in)`;
    return `${made}\nfor i := range *in {\n${this.item(element, inner)}\n}`;
  }

  private pointed(element: Shape, inner: (name?: () => string) => string): string {
    const own = element.own ?? this.ownBehind(element);
    if (own === 'value') return 'x := (*in).DeepCopy()\n*out = &x';
    if (own) return '*out = (*in).DeepCopy()';
    if (element.isFlat()) return `*out = new(${element.name()})\n**out = **in`;
    if (element.kind === 'struct') return `*out = new(${element.name()})\n(*in).DeepCopyInto(*out)`;
    if (!isReference(element)) throw new Unsupported(`a pointer to a type of the kind ${element.kind} is not copied`);
    const isGengo = this.dialect === 'deepcopy-gen';
    const name = isGengo || this.ask(KEEPS_POINTED_NAME, ['yes', 'no']) === 'no' ? element.literal : element.name;
    return `*out = new(${isGengo ? element.name() : name()})\nif **in != nil {\nin, out := *in, *out\n${inner(name)}\n}`;
  }

  private item(element: Shape, inner: () => string): string {
    if ((element.own ?? this.ownBehind(element)) || element.kind === 'struct')
      return '(*in)[i].DeepCopyInto(&(*out)[i])';
    if (isReference(element)) return unlessNil('(*in)[i]', '(*out)[i]', inner());
    return `if (*in)[i] != nil {\n(*out)[i] = (*in)[i].${this.methodOf(element)}()\n}`;
  }

  private mapValue(element: Shape, inner: () => string): string {
    const behind = this.ownBehind(element);
    if (behind === 'value') return '{\nx := val.DeepCopy()\n(*out)[key] = &x\n}';
    if (behind ?? element.own === 'value') return '(*out)[key] = val.DeepCopy()';
    if (!element.own && (element.kind === 'basic' || this.isAssigned(element))) return '(*out)[key] = val';
    if (element.own || element.kind === 'struct') return '(*out)[key] = *val.DeepCopy()';
    const orNil = (body: string): string => `if val == nil {\n(*out)[key] = nil\n} else {\n${body}\n}`;
    if (!isReference(element)) return orNil(`(*out)[key] = val.${this.methodOf(element)}()`);
    const isRead = this.dialect === 'controller-gen' && this.ask(COPIES_MAP_VALUE, ['yes', 'no']) === 'yes';
    const pointers = isRead ? 'inVal := (*in)[key]\nin, out := &inVal, &outVal' : 'in, out := &val, &outVal';
    return `var outVal ${element.literal()}\n${orNil(`${pointers}\n${inner()}`)}\n(*out)[key] = outVal`;
  }

  /** controller-gen takes a hand-written method for one of a pointer to its type too. */
  private ownBehind(shape: Shape): Shape['own'] {
    return this.dialect === 'controller-gen' && shape.kind === 'pointer' ? shape.element?.().own : undefined;
  }

  private isAssigned(shape: Shape): boolean {
    const mayBeBlind = shape.isAlias && this.dialect === 'controller-gen';
    return shape.isFlat() && (!mayBeBlind || this.ask(LOOKS_INTO_ALIASES, ['yes', 'no']) === 'yes');
  }

  private methodOf({ kind, method }: Shape): string {
    if (kind === 'interface' && method && this.dialect === 'deepcopy-gen') return method;
    throw new Unsupported(`${this.dialect} does not copy a type of the kind ${kind} there`);
  }
}
