import { attachmentsIn } from '../../api/attachment.js';
import { isInDependency } from '../../api/dependencies.js';
import { schemasOf } from '../../api/schema/index.js';
import { constantsOf, type TypedConstant } from '../../go/constants.js';
import { nameLocation, type DeclaredType } from '../../go/package.js';
import type { Scope } from '../../api/schema/scope.js';
import { schemaRule, stated, type ScopeFinding } from './scopes.js';
import { listed, shown } from './wording.js';

/** Names of constants that stand for the lack of a value, or for one that was withdrawn. */
const NOT_FOR_USERS = /Unknown|Invalid|Unspecified|Undefined|Unset|Deprecated|Legacy|Internal|^\p{Ll}/u;

export const enumConstants = schemaRule(
  'enum-constants',
  'An Enum and the constants of its type list different values.',
  (scope) => {
    const { project, schema } = scope;
    const setting = stated(scope, 'enum');
    const type = setting && schema.namedTypes[0];
    // A dependency's type is often borrowed for values of one's own.
    if (!type || isInDependency(type.file) || schema.type !== 'string' || schema.base?.get('enum')) return undefined;
    const values = setting.value.filter((value) => typeof value === 'string');
    const constants = constantsOf(project, type);
    if (values.length < setting.value.length || constants.some(({ value }) => typeof value !== 'string'))
      return undefined;
    if (schemasOf(project).marshalsItself(type)) return undefined;

    const typeName = type.declaration.name.name;
    const span = setting.origin.marker;
    const refused = constants.filter(({ value }) => value !== '' && !setting.value.includes(value ?? ''));
    const admitted = constants.filter((constant) => !refused.includes(constant));
    const unnamed = values.filter((value) => value !== '' && !isNamed(value, admitted, refused));
    const mistyped = refused.map((constant) => ofWrongType(scope, constant, typeName)).find(Boolean);
    if (mistyped) return mistyped;

    // A field may well take only some of its type's values.
    if (refused.length > 0 && (unnamed.length > 0 || !(scope.field ?? scope.list))) {
      const names = refused.map(({ declaration, value }) => `${declaration.name.name} (${shown(value ?? '')})`);
      const instead = unnamed.length > 0 ? `, and has ${listed(unnamed.map(shown))}, which no constant has` : '';
      const isMeant = refused.every((constant) => isLeftOutOnPurpose(constant, type, unnamed.length > 0 ? [] : values));
      return {
        span,
        severity: isMeant ? 'info' : 'warning',
        message: `The Enum lacks ${listed(names)}${instead}, so the API server refuses an object that Go code builds with such a constant. Make the Enum and the constants of ${typeName} agree.`,
        related: refused.map((constant) => ({ ...nameLocation(constant), message: 'Not in the Enum.' })),
      };
    }
    // A type that names only a few of its values never meant to list them all.
    if (unnamed.length === 0 || unnamed.length >= admitted.length) return undefined;
    return {
      span,
      severity: 'warning',
      message: `The Enum allows ${listed(unnamed.map(shown))}, for which ${typeName} has no constant, so code that switches on the constants can get a value that it does not handle. Add the constant, or remove the value.`,
      related: [{ ...nameLocation(type), message: 'The type.' }],
    };
  },
);

/** Another spelling of a constant counts, and so does one that its block leaves untyped. */
function isNamed(value: string, admitted: readonly TypedConstant[], refused: readonly TypedConstant[]): boolean {
  const literal = JSON.stringify(value);
  return (
    admitted.some((constant) => String(constant.value).toLowerCase() === value.toLowerCase()) ||
    [...admitted, ...refused].some(({ file, declaration }) =>
      file.go.sectionAt(declaration.start)?.text.includes(literal),
    )
  );
}

/** A block of constants that was copied to below another type, whose Enum has the value, and kept the first type. */
function ofWrongType(
  { project }: Scope,
  { file, declaration, value }: TypedConstant,
  typeName: string,
): ScopeFinding | undefined {
  const above = file.go.types.findLast((each) => each.end < declaration.start);
  if (!above || !declaration.name.name.startsWith(above.name.name)) return undefined;
  if (
    !schemasOf(project)
      .ofType({ file, declaration: above })
      .get('enum')
      ?.includes(value ?? '')
  )
    return undefined;
  return {
    file,
    span: declaration.type ?? declaration.name,
    severity: 'warning',
    message: `${declaration.name.name} has type ${typeName}, which forbids ${shown(value ?? '')}. Did you mean ${above.name.name}? Check the other constants of this block too.`,
  };
}

/** By its name, by its own comment, or because the type's comment lists the Enum's values without it. */
function isLeftOutOnPurpose(constant: TypedConstant, type: DeclaredType, values: readonly string[]): boolean {
  const { file, declaration, value } = constant;
  if (
    NOT_FOR_USERS.test(declaration.name.name) ||
    /deprecated|internal|not (yet )?supported/i.test(proseAbove(file, declaration.start))
  )
    return true;
  const prose = proseAbove(type.file, type.declaration.start);
  return values.length > 0 && values.every((each) => prose.includes(each)) && !prose.includes(String(value));
}

function proseAbove(file: DeclaredType['file'], offset: number): string {
  const group = attachmentsIn(file.go).findLast((each) => each.group.end <= offset)?.group;
  if (!group || !/^\s*(const\s+)?$/.test(file.text.slice(group.end, offset))) return '';
  return file.text.slice(group.start, group.end).replace(/\/\/\s*\+.*/g, '');
}
