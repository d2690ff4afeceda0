// Quantities, URLs, versions and named formats. A spelling on which Go's parsers may differ from these is not decided.
import { FORMAT_NAMES } from '../library.js';
import { scaled, SECOND as BILLION } from './time.js';
import { Boxed, compare, fail, NONE, some, UNREAD, unsupported, type Value } from './values.js';

/** In billionths. */
type Quantity = Boxed<bigint>;
/** A URL's scheme, host name, port, path and query; or a version's three numbers. */
type Parts<T extends Value> = Boxed<readonly T[]>;

const QUANTITY = /^([-+]?)(\d+(?:\.\d*)?|\.\d+)(?:([KMGTPE])i|([numkMGTPE]?)|[eE]([-+]?\d))$/;
const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):\/\/([\w.-]*)(?::(\d+))?|(?=\/(?!\/)))((?:\/[\w.~-]*)*)(?:\?([\w.=&-]*))?$/;
const VERSION = /^(0|[1-9]\d{0,17})\.(0|[1-9]\d{0,17})\.(0|[1-9]\d{0,17})$/;

function quantityIn(text: string): Value | undefined {
  const [, sign, number, binary, decimal, exponent] = QUANTITY.exec(text) ?? [];
  if (!number)
    return /^[-+]?[\d.]*([a-z]i?|e[-+]?\d+)?$/i.test(text) && text !== '' && !/^\d+[^numkMGTPEe\d.]$/.test(text)
      ? unsupported(`the quantity ${text}`)
      : undefined;
  const power = exponent ? Number(exponent) + 9 : 3 * 'num kMGTPE'.indexOf(decimal || ' ');
  const unit = binary ? BILLION << BigInt(10 * ('KMGTPE'.indexOf(binary) + 1)) : 10n ** BigInt(power);
  const amount = scaled(number, unit);
  if (amount * BILLION !== scaled(number, unit * BILLION) || amount >= 2n ** 63n * BILLION)
    unsupported(`the quantity ${text}`);
  return new Boxed('Quantity', sign === '-' ? -amount : amount);
}

function urlIn(text: string): Value | undefined {
  const parts = text === '' ? null : URL_PARTS.exec(text);
  if (parts)
    return new Boxed(
      'URL',
      parts.slice(1).map((part: string | undefined) => part ?? ''),
    );
  return /^([a-z][a-z\d+.-]*:|[/*])/i.test(text) ? unsupported(`the URL ${text}`) : undefined;
}

function versionIn(text: string, normalizes = false): Value | undefined {
  const numbers = VERSION.exec(text)?.slice(1).map(BigInt);
  if (numbers) return new Boxed('Semver', numbers);
  return normalizes || /^\d+\.\d+\.\d+([-+]|\d{18})/.test(text) ? unsupported(`the version ${text}`) : undefined;
}

function reader(read: string, test: string, parse: (text: string, option?: boolean) => Value | undefined): object {
  return {
    [read]: (text: string, option?: boolean) =>
      parse(text, option) ?? fail(`${read}() cannot read ${JSON.stringify(text)}`),
    [test]: (text: string, option?: boolean) => parse(text, option) !== undefined,
  };
}

function order(a: Quantity | Parts<bigint>, b: Quantity | Parts<bigint>): number {
  const others = [b.content].flat();
  return (
    [a.content]
      .flat()
      .map((part, index) => compare(part, others[index] ?? 0n))
      .find(Boolean) ?? 0
  );
}

const billionths = (value: Quantity | bigint): bigint => (typeof value === 'bigint' ? value * BILLION : value.content);

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const NAME = /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/;
const matching = (pattern: string, most: number) => (text: string) =>
  text.length <= most && new RegExp(`^${pattern}$`).test(text);
const isSubdomain = matching(`${LABEL}(\\.${LABEL})*`, 253);
const FORMATS = new Map<string, (text: string) => boolean>([
  ['dns1123Label', matching(LABEL, 63)],
  ['dns1035Label', matching(`(?=[a-z])${LABEL}`, 63)],
  ['dns1123Subdomain', isSubdomain],
  ['labelValue', (text) => text === '' || NAME.test(text)],
  [
    'qualifiedName',
    (text) =>
      NAME.test(text.slice(text.indexOf('/') + 1)) &&
      (!text.includes('/') || isSubdomain(text.slice(0, text.indexOf('/')))),
  ],
]);

export const KUBERNETES_FUNCTIONS = {
  ...reader('quantity', 'isQuantity', quantityIn),
  sign: ({ content }: Quantity) => BigInt(compare(content, 0n)),
  '.asApproximateFloat': ({ content }: Quantity) => Number(`${content}e-9`),
  '.add': (a: Quantity, b: Quantity | bigint) => new Boxed('Quantity', a.content + billionths(b)),
  '.sub': (a: Quantity, b: Quantity | bigint) => new Boxed('Quantity', a.content - billionths(b)),
  '.compareTo': (a: Quantity, b: Quantity) => BigInt(order(a, b)),
  '.isGreaterThan': (a: Quantity, b: Quantity) => order(a, b) > 0,
  '.isLessThan': (a: Quantity, b: Quantity) => order(a, b) < 0,
  ...reader('url', 'isURL', urlIn),
  '.getScheme': ({ content }: Parts<string>) => content[0],
  '.getHostname': ({ content }: Parts<string>) => content[1],
  '.getHost': ({ content: [, name, port] }: Parts<string>) => (port ? `${name}:${port}` : name),
  '.getPort': ({ content }: Parts<string>) => content[2],
  '.getEscapedPath': ({ content }: Parts<string>) => content[3],
  '.getQuery': ({ content }: Parts<string>) => {
    const query = new URLSearchParams(content[4]);
    return new Map([...query.keys()].map((key) => [key, query.getAll(key)]));
  },
  ...reader('semver', 'isSemver', versionIn),
  ...Object.fromEntries(
    ['.major', '.minor', '.patch'].map((name, index) => [name, ({ content }: Parts<bigint>) => content[index]]),
  ),
  ...Object.fromEntries(FORMAT_NAMES.map((name) => [`format.${name}`, () => new Boxed('Format', name)])),
  'format.named': (name: string) => (FORMAT_NAMES.includes(name) ? some(new Boxed('Format', name)) : NONE),
  // The words of a complaint are not known.
  '.validate': ({ content }: Boxed<string>, text: string) =>
    (FORMATS.get(content) ?? unsupported(`the format ${content}`))(text) ? NONE : some(UNREAD),
};
