import { isIPv6 } from 'node:net';

/** The API server allows leading zeros. */
function isIPv4(text: string): boolean {
  return /^\d+(\.\d+){3}$/.test(text) && text.split('.').every((part) => Number(part) < 256);
}

/** One that ends in an IPv4 address passes as either family. */
function isMixed(text: string): boolean {
  return text.includes(':') && text.includes('.');
}

function isCidr(text: string): boolean {
  const [, address = '', length] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  return isIPv4(address) ? Number(length) <= 32 : address.includes(':') && Number(length) <= 128;
}

const matching = (pattern: RegExp) => (text: string) => pattern.test(text);

const isUuid = matching(/^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i);
const isUuidOfVersion = (digit: string) => (text: string) => isUuid(text) && text.replaceAll('-', '')[12] === digit;

/** With an example. Each test passes all that the API server's does, and some more. */
const FORMATS = new Map<string, readonly [example: string, passes: (text: string) => boolean]>([
  ['ipv4', ['192.0.2.1', (text) => isIPv4(text) || isMixed(text)]],
  [
    'ipv6',
    ['2001:db8::1', (text) => isIPv6(text) || isMixed(text) || (text.includes(':') && /0[\da-f]{4}/i.test(text))],
  ],
  ['cidr', ['192.0.2.0/24', isCidr]],
  ['date', ['2006-01-02', matching(/^\d{4}-\d\d-\d\d$/)]],
  ['datetime', ['2006-01-02T15:04:05Z', matching(/^\d{4}-\d\d-\d\dt\d\d:\d\d:\d\d(.\d+)?(z|[+-]\d\d:\d\d)(t|$)/i)]],
  ['duration', ['30s', matching(/^[+-]?0$|[\d.]\s*[a-zµμ]/i)]],
  ['uuid', ['123e4567-e89b-12d3-a456-426614174000', isUuid]],
  ['uuid3', ['123e4567-e89b-32d3-a456-426614174000', isUuidOfVersion('3')]],
  ['uuid4', ['123e4567-e89b-42d3-a456-426614174000', isUuidOfVersion('4')]],
  ['uuid5', ['123e4567-e89b-52d3-a456-426614174000', isUuidOfVersion('5')]],
  ['byte', ['aGVsbG8=', (text) => text.length % 4 === 0 && /^([A-Za-z\d+/]+={0,2})?$/.test(text)]],
  ['email', ['name@example.com', (text) => text.includes('@')]],
  ['hostname', ['example.com', (text) => text.length <= 255 && /^[\d\p{S}\p{L}][-.\d\p{S}\p{L}]*$/u.test(text)]],
  ['mac', ['00:00:5e:00:53:01', matching(/^[\da-f]{2}([:-][\da-f]{2}){5,}$|^[\da-f]{4}(\.?[\da-f]{4}){2,}$/i)]],
  ['bsonobjectid', ['507f1f77bcf86cd799439011', matching(/^[\da-f]{24}$/i)]],
  ['hexcolor', ['#ff8800', matching(/^#?([\da-f]{3}){1,2}$/i)]],
  ['rgbcolor', ['rgb(255,136,0)', matching(/^rgb\([\d\s]+,[\d\s]+,[\d\s]+\)$/)]],
  ['ssn', ['000-12-3456', matching(/^\d{3}[- ]?\d{2}[- ]?\d{4}$/)]],
  ['uri', ['https://example.com/a', matching(/^([a-z][a-z\d+.-]*:|\/|\*$)/i)]],
]);

/** What the API server holds against a string of some format, as a predicate. It ignores hyphens in a format's name. */
export function formatProblem(format: string, text: string): string | undefined {
  const [example, passes] = FORMATS.get(format.replaceAll('-', '')) ?? [];
  return passes?.(text) === false ? `is not in the format ${format}, as ${example} is` : undefined;
}
