// What YAML means to Kubernetes, whose reader (go-yaml v2) follows YAML 1.1 except for base 60 numbers and dates.
import { memoizeWeakly } from '../base/memoize.js';
import type { YamlMap, YamlNode, YamlScalar } from './yaml.js';

export type ScalarValue = string | number | boolean | null;
export type YamlEntry = YamlMap['entries'][number];

const NULL = /^(~|null|Null|NULL|)$/;
const TRUE = /^(y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE)$/;
const FALSE = /^(n|N|no|No|NO|off|Off|OFF|false|False|FALSE)$/;
const BASED_INTEGER = /^([-+]?)(0x[\da-f]+|0b[01]+|0o?[0-7]+)$/i;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const NOT_IN_JSON = /^([-+]?\.inf|\.nan)$/i;

/** A Helm directive as `parseYaml` leaves it, or a variable of envsubst or Kustomize. */
const PLACEHOLDER = /~~~~|\$[{(]|^\$\w+$/;

/** Undefined where the text does not tell. */
export function valueOf(scalar: YamlScalar | undefined): ScalarValue | undefined {
  if (!scalar || scalar.style === 'tagged' || PLACEHOLDER.test(scalar.value)) return undefined;
  const { value, style } = scalar;
  if (style === 'string') return value;
  if (NULL.test(value)) return null;
  if (TRUE.test(value) || FALSE.test(value)) return TRUE.test(value);
  return NOT_IN_JSON.test(value) ? undefined : (numberIn(value) ?? value);
}

function numberIn(text: string): number | undefined {
  const digits = /^[-+\d]/.test(text) ? text.replaceAll('_', '') : text;
  const [, sign, based] = BASED_INTEGER.exec(digits) ?? [];
  if (based) {
    const size = Number(based.replace(/^0(?=\d)/, '0o'));
    if (size < 2 ** 64) return sign === '-' ? -size : size;
  }
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

/** The fields of the JSON object, with `<<` merged in. A key is a value too, so `on` names the field `true`. */
export const fieldsIn = memoizeWeakly((map: YamlMap): ReadonlyMap<string, YamlEntry> => {
  // From the last entry, which wins, to the first. A chain of merges can be deeper than the call stack.
  const fields = new Map<string, YamlEntry>();
  const merged = new Set<YamlMap>();
  const pending = [...map.entries];
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const name = String(valueOf(entry.key) ?? entry.key.value);
    if (name !== '<<' && !fields.has(name)) fields.set(name, entry);
    for (const source of name === '<<' ? mapsIn(entry.value).toReversed() : []) {
      if (!merged.has(source)) source.entries.forEach((each) => pending.push(each));
      merged.add(source);
    }
  }
  return new Map([...fields].reverse());
});

/** The map itself, or those in a list. */
export function mapsIn(node: YamlNode): YamlMap[] {
  return (node.kind === 'list' ? node.items : [node]).filter((each) => each.kind === 'map');
}
