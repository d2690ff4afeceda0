import { dottedName } from '../../syntax/cel/ast.js';
import { parseCel } from '../../syntax/cel/parser.js';
import type { Property, Schema } from '../schema/index.js';
import { CEL_FUNCTIONS, isMethodOf, type CelFunction } from './functions.js';
import { celTypeOf, fieldsOf, withoutOptional, type CelType } from './types.js';
import { ruleScope, Typing, type Scope } from './typing.js';

/** What can be written where a name is being typed. */
export interface CelCursor {
  /** The part of the name that is before the cursor. */
  readonly typed: string;
  /** What is before the dot, if there is one. */
  readonly operand?: CelType;
  /** By the names that CEL uses, such as `__namespace__`. */
  readonly fields: ReadonlyMap<string, Property>;
  readonly variables: Scope;
  /** After a namespace, as in `sets.`, their names are without it. */
  readonly functions: readonly CelFunction[];
}

export interface RuleContext {
  /** Whether the rule is on a Kind itself. */
  readonly isResource?: boolean;
  readonly optionalOldSelf?: boolean;
}

/** Takes the expression up to the cursor, without Go's quoting. Undefined where no name can stand, as in a string. */
export function celCursorAt(before: string, self: Schema, context: RuleContext = {}): CelCursor | undefined {
  let start = before.length;
  while (/\w/.test(before[start - 1] ?? '')) start--;
  const typed = before.slice(start);
  if (/^\d/.test(typed)) return undefined;
  const scope = ruleScope(celTypeOf(self, { isResource: context.isResource }), context.optionalOldSelf ?? false);
  const typing = new Typing(parseCel(`${before.slice(0, start)}_`).root, scope);
  const nothing = { typed, fields: new Map(), variables: new Map() };

  const variables = [...typing.variables].find(([variable]) => variable.start === start)?.[1];
  if (variables) return { ...nothing, variables, functions: CEL_FUNCTIONS.filter(({ isMethod }) => !isMethod) };

  const selection = typing.selections.find(({ field }) => field.start === start);
  if (!selection) return undefined;
  const operand = typing.typeOf(selection.operand);
  const fields = fieldsOf(withoutOptional(operand));
  if (selection.optional) return { ...nothing, operand, fields, functions: [] };
  const namespaced = operand.kind === 'unknown' ? functionsIn(`${dottedName(selection.operand)}.`) : [];
  return { ...nothing, operand, fields, functions: namespaced.length > 0 ? namespaced : methodsOf(operand) };
}

function functionsIn(namespace: string): CelFunction[] {
  const found = CEL_FUNCTIONS.filter(({ name }) => name.startsWith(namespace));
  return found.map((each) => ({ ...each, name: each.name.slice(namespace.length) }));
}

function methodsOf({ kind }: CelType): CelFunction[] {
  return CEL_FUNCTIONS.filter((each) => isMethodOf(each, kind === 'dyn' ? 'string' : kind));
}
