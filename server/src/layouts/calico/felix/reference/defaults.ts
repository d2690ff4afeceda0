// A parameter's default after Felix has parsed it, as Go prints it and as JSON.
import { isIPv4 } from 'node:net';
import type { Parameter } from '../parameter.js';
import { booleanIn, durationText, floatIn, integerIn, optionFor, UNITS } from '../values.js';
import { marshalled } from './entry.js';

type Parsed = readonly [printed: string, json: string];

const PLAIN_LISTS = ['string-slice', 'interface-name-slice', 'iface-filter-slice'];

/** Undefined where it is not certain. */
export function parsedDefaultOf(parameter: Parameter, goType: string): Parsed | undefined {
  return parameter.default === '' ? zeroOf(goType) : parsed(parameter, goType);
}

function zeroOf(goType: string): Parsed | undefined {
  if (goType.startsWith('*')) return ['', 'null'];
  if (goType.startsWith('[]')) return ['[]', 'null'];
  if (goType.startsWith('map[')) return ['map[]', 'null'];
  if (goType === 'time.Duration') return ['0s', '0'];
  if (goType === 'bool') return plain(false);
  if (goType === 'string' || goType === 'net.IP') return plain('');
  return /^(u?int|float)\d*$/.test(goType) ? plain(0) : undefined;
}

function parsed(parameter: Parameter, goType: string): Parsed | undefined {
  const { type, default: text } = parameter;
  const items = text.split(',').flatMap((item) => item.trim() || []);
  const unit = UNITS.get(type);
  if (unit) {
    const nanoseconds = Math.trunc(Number(text) * unit);
    return Number.isSafeInteger(nanoseconds) ? [durationText(nanoseconds), String(nanoseconds)] : undefined;
  }
  if (PLAIN_LISTS.includes(type)) return [`[${items.join(' ')}]`, marshalled(items)];
  switch (type) {
    case 'bool':
      return plain(booleanIn(text) ?? false);
    case 'int':
    case 'int32':
    case 'mark-bitmask':
      return [String(integerIn(text)), String(integerIn(text))];
    case 'float': {
      // Beyond these, Go prints an exponent.
      const value = floatIn(text) ?? NaN;
      return value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6) ? plain(value) : undefined;
    }
    case 'oneof':
      return plain(optionFor(parameter, text) ?? text);
    case 'dscp':
      return /^(0|[1-9]\d?)$/.test(text) ? plain(Number(text)) : undefined;
    case 'regexp':
      return plain(text);
    case 'ipv4':
      return isIPv4(text) ? plain(text) : undefined;
    case 'keyvaluelist':
      return pairsIn(items);
    case 'port-list':
      return portsIn(items);
    case 'portrange':
      return portRangeIn(text);
    case 'portrange-list': {
      const ranges = text.split(',').map(portRangeIn);
      if (!ranges.every((range) => range !== undefined)) return undefined;
      return [`[${ranges.map(([printed]) => printed).join(' ')}]`, `[${ranges.map(([, json]) => json).join()}]`];
    }
    case 'file':
      // An executable is looked up on the machine that runs the generator.
      return parameter.options.includes('executable') ? undefined : plain(text);
    default:
      return goType === 'string' ? plain(text) : undefined;
  }
}

function plain(value: string | number | boolean): Parsed {
  return [String(value), marshalled(value)];
}

function pairsIn(items: readonly string[]): Parsed | undefined {
  if (!items.every((item) => /^[a-z]\w*=[^\s=]*$/i.test(item))) return undefined;
  const pairs = [...new Map(items.map((item) => item.split('=') as [string, string]))];
  pairs.sort(([a], [b]) => (a < b ? -1 : 1));
  return [`map[${pairs.map((pair) => pair.join(':')).join(' ')}]`, marshalled(Object.fromEntries(pairs))];
}

function portsIn(items: readonly string[]): Parsed | undefined {
  if (!items.every((item) => /^(tcp|udp):[1-9]\d*$/.test(item))) return undefined;
  const ports = items.map((item) => ({ protocol: item.slice(0, 3), port: Number(item.slice(4)) }));
  return [`[${ports.map(({ protocol, port }) => `{${protocol} ${port} }`).join(' ')}]`, marshalled(ports)];
}

function portRangeIn(text: string): Parsed | undefined {
  const [, first, last = first] = /^([1-9]\d*)(?::([1-9]\d*))?$/.exec(text) ?? [];
  return first === undefined ? undefined : plain(first === last ? Number(first) : text);
}
