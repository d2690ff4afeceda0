// An IP is held as a CIDR whose prefix is all of it.
import { isIP } from 'node:net';
import { attempt, Boxed, fail, Stop, type Value } from './values.js';

export type Address = Boxed<readonly [family: bigint, number: bigint, length: bigint]>;

const widthOf = (family: bigint): bigint => (family === 4n ? 32n : 128n);
const joined = (parts: readonly string[], bits: bigint): bigint =>
  parts.reduce((all, part) => (all << bits) | BigInt(part), 0n);

function numberOfV6(text: string): bigint {
  const hex = text.replace(/\d+(\.\d+){3}$/, (dotted) =>
    joined(dotted.split('.'), 8n).toString(16).padStart(8, '0').replace(/^.{4}/, '$&:'),
  );
  const [head = [], tail = []] = hex.split('::').map((side) => (side ? side.split(':') : []));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return joined(
    groups.map((group) => `0x${group}`),
    16n,
  );
}

/** Kubernetes refuses a zone, and an IPv4 address that is mapped into IPv6. */
function ipIn(text: string): Address {
  const family = text.includes('%') ? 0 : isIP(text);
  const number = family === 4 ? joined(text.split('.'), 8n) : family === 6 ? numberOfV6(text) : undefined;
  if (number === undefined || (family === 6 && number >> 32n === 0xffffn))
    fail(`${JSON.stringify(text)} is not an IP address`);
  return new Boxed('IP', [BigInt(family), number, widthOf(BigInt(family))] as const);
}

function cidrIn(text: string): Address {
  const [, address = '', length = '0'] = /^(.*)\/(0|[1-9]\d{0,2})$/.exec(text) ?? [];
  const ip = attempt(() => ipIn(address));
  if (ip instanceof Stop || BigInt(length) > widthOf(ip.content[0])) fail(`${JSON.stringify(text)} is not a CIDR`);
  return new Boxed('CIDR', [ip.content[0], ip.content[1], BigInt(length)] as const);
}

export function addressText({ kind, content: [family, number, length] }: Address): string {
  const [count, bits, radix] = family === 4n ? [4, 8, 10] : [8, 16, 16];
  const parts = Array.from({ length: count }, (_, index) =>
    BigInt.asUintN(bits, number >> BigInt(bits * (count - 1 - index))).toString(radix),
  );
  const text = family === 4n ? parts.join('.') : new URL(`http://[${parts.join(':')}]`).hostname.slice(1, -1);
  return kind === 'IP' ? text : `${text}/${length}`;
}

function covers({ content: [family, number, length] }: Address, { content: other }: Address): boolean {
  const hostBits = widthOf(family) - length;
  return family === other[0] && number >> hostBits === other[1] >> hostBits && other[2] >= length;
}

const within =
  (ranges: string) =>
  (ip: Address): boolean =>
    ranges.split(' ').some((range) => covers(cidrIn(range), ip));
const [UNSPECIFIED, LOOPBACK, LINK_LOCAL] = ['0.0.0.0/32 ::/128', '127.0.0.0/8 ::1/128', '169.254.0.0/16 fe80::/10'];

export const ADDRESS_FUNCTIONS = {
  ip: ipIn,
  cidr: cidrIn,
  isIP: (text: string) => !(attempt(() => ipIn(text)) instanceof Stop),
  isCIDR: (text: string) => !(attempt(() => cidrIn(text)) instanceof Stop),
  'ip.isCanonical': (text: string) => addressText(ipIn(text)) === text,
  '.family': ({ content }: Address) => content[0],
  '.prefixLength': ({ content }: Address) => content[2],
  '.ip': ({ content: [family, number] }: Address) => new Boxed('IP', [family, number, widthOf(family)]),
  '.masked': ({ content: [family, number, length] }: Address): Value => {
    const hostBits = widthOf(family) - length;
    return new Boxed('CIDR', [family, (number >> hostBits) << hostBits, length]);
  },
  '.containsIP': (cidr: Address, ip: Address | string) => covers(cidr, typeof ip === 'string' ? ipIn(ip) : ip),
  '.containsCIDR': (cidr: Address, other: Address | string) =>
    covers(cidr, typeof other === 'string' ? cidrIn(other) : other),
  '.isUnspecified': within(UNSPECIFIED),
  '.isLoopback': within(LOOPBACK),
  '.isLinkLocalUnicast': within(LINK_LOCAL),
  '.isLinkLocalMulticast': ({ content: [family, number] }: Address) =>
    family === 4n ? number >> 8n === 0xe00000n : ((number >> 112n) & 0xff0fn) === 0xff02n,
  '.isGlobalUnicast': (ip: Address) =>
    !within(`${UNSPECIFIED} ${LOOPBACK} ${LINK_LOCAL} 224.0.0.0/4 ff00::/8 255.255.255.255/32`)(ip),
};
