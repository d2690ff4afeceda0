// What the Go validator lets through, by a field's validate tag. A check that cannot be read tells nothing.
import { jsonTagOf, type DeclaredField, type Json } from '../../api/schema/index.js';
import { validatorsFor, type CustomValidator } from '../../api/validators.js';
import type { Project } from '../../go/project.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import { BOUNDS_BY_TYPE, checksAt, LIMITS } from '../schema/validate-tag-mismatch.js';
import { withoutStrays } from '../tags/stray-oneof-character.js';
import type { Domain, Side } from './domain.js';
import { spelledOutBy } from './patterns.js';

/** All that a check's function returns. */
const MATCHING = /^return (?:\w+ == "(?<text>[^"\\]*)" \|\| )?(?<variable>\w+)\.MatchString\([\w.()]+\)\s*$/;
/** What follows a check's name where a helper makes it, as in `"name", RegexValidator("Name", nameRegex))`. */
const BUILT = /^",\s*\w*Regex\w*\((?:"\w*",\s*)?(?<variable>\w+)\)\)/;

const CIDR = { format: 'cidr', minLength: 4 };
const IPV4 = { format: 'ipv4', minLength: 7, maxLength: 15 };

/** The validator's own checks of addresses, and the names that repositories give theirs. Lengths are of the usual forms. */
const ADDRESSES = new Map<string, Domain>([
  ['ip', { minLength: 2, maxLength: 39 }],
  ['ipv4', IPV4],
  ['ipv6', { format: 'ipv6', minLength: 2, maxLength: 39 }],
  ['cidr', { ...CIDR, maxLength: 43 }],
  ['cidrv4', { ...CIDR, maxLength: 18 }],
  ['cidrv6', { ...CIDR, maxLength: 43 }],
  ['net', { minLength: 2, maxLength: 43 }],
  ['netv4', { minLength: 7, maxLength: 18 }],
  ['netv6', { minLength: 2, maxLength: 43 }],
  ['mac', { format: 'mac' }],
]);

export function validatedDomainsOf(project: Project, { schema, declared, depth }: Side): Domain[] {
  if (!declared) return [];
  const checks = checksAt(declared.field, depth);
  const type = schema.type ?? '';
  const domains = checks.map((check) => domainOf(project, declared, check, type));
  // The validator skips a zero value, which is stored unless the encoder leaves it out too.
  const keepsZero =
    checks.includes('omitempty') &&
    (depth > 0 || (declared.field.type.kind !== 'pointer' && !jsonTagOf(declared.field)?.omitEmpty));
  return keepsZero ? domains.map((each) => withZero(each, type)) : domains;
}

/** Whether the validator refuses an object that leaves the field out. */
export function isRequiredByValidator(project: Project, side: Side): boolean {
  const checks = side.declared ? checksAt(side.declared.field, 0) : [];
  if (checks.some((check) => /^omit/.test(check))) return false;
  const refusesZero = ({ values, minimum = 0, minLength = 0, minItems = 0 }: Domain): boolean =>
    values ? !values.includes('') && !values.includes(0) : Math.max(minimum, minLength, minItems) > 0;
  return checks.includes('required') || validatedDomainsOf(project, side).some(refusesZero);
}

export function validateTagOf({ declared }: Side): string | undefined {
  return declared && tagValue(declared.field, 'validate');
}

function withZero({ values, ignoresCase, ...rest }: Domain, type: string): Domain {
  const upper = Object.entries(rest).filter(([keyword, value]) => keyword.startsWith('max') && Number(value) >= 0);
  const zero: Json = type === 'string' ? '' : 0;
  const minimum = rest.minimum === undefined ? undefined : Math.min(0, rest.minimum);
  return { ...Object.fromEntries(upper), minimum, values: values && [...values, zero], ignoresCase };
}

function domainOf(project: Project, declared: DeclaredField, check: string, type: string): Domain {
  const [, name = '', parameter] = /^([^=|]+)(?:=([^|']+))?$/.exec(check) ?? [];
  const [lower, upper] = Object.hasOwn(BOUNDS_BY_TYPE, type) ? BOUNDS_BY_TYPE[type as keyof typeof BOUNDS_BY_TYPE] : [];
  if (parameter === undefined) {
    if (name === 'required') return type === 'string' && declared.field.type.kind !== 'pointer' ? { minLength: 1 } : {};
    if (type !== 'string' || name === '' || name.startsWith('omit')) return {};
    const validator = validatorsFor(project, declared.file).find((each) => each.name === name);
    const address = ADDRESSES.get(name) ?? {};
    // A repository's own `cidr` may take a bare address too.
    return validator ? (domainOfCheck(validator) ?? { ...address, format: undefined }) : address;
  }
  if (name === 'oneof') {
    const words = withoutStrays(parameter).split(' ');
    return { values: type === 'string' ? words : words.map(Number) };
  }
  if (!lower || !upper || !/^-?\d+$/.test(parameter)) return {};
  if (name === 'len') return { [lower]: Number(parameter), [upper]: Number(parameter) };
  const [side, offset = 0] = LIMITS.get(name) ?? [];
  return side === undefined ? {} : { [side === 0 ? lower : upper]: Number(parameter) + offset };
}

/** For a registered check that only matches one regular expression, perhaps after letting one text pass. */
function domainOfCheck({ file, span, check }: CustomValidator): Domain | undefined {
  const body = file.go.sections.find((each) => each.keyword === 'func' && each.name === check)?.text ?? '';
  const returns = body.match(/\breturn\b.*/g)?.join('\n') ?? '';
  const { text, variable } = (check ? MATCHING.exec(returns) : BUILT.exec(file.text.slice(span.end)))?.groups ?? {};
  const compiled =
    variable &&
    new RegExp(`\\b${variable}\\s*= regexp\\.MustCompile\\((?:"([^"\\\\]*)"|\`([^\`]*)\`)\\)`).exec(file.text);
  if (!compiled) return undefined;
  const domain = spelledOutBy(compiled[1] ?? compiled[2] ?? '');
  if (text === undefined) return domain;
  const { values, ignoresCase, maxLength } = domain;
  return { values: values && [...values, text], ignoresCase, maxLength: maxLength && Math.max(maxLength, text.length) };
}
