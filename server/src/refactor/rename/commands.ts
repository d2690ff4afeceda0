// Finds the resource that a command such as `kubectl get` is about, in a script or in the arguments of a call.
import type { Span } from '../../base/span.js';

const VERBS = new Set('get delete patch describe edit label annotate explain wait scale'.split(' '));
/** Flags whose value may be the next word. */
const FLAG_WITH_VALUE =
  /^(-[nolfkp]|--(namespace|output|selector|field-selector|filename|for|timeout|context|kubeconfig|type|patch|replicas))$/;
/** Quotes and the commas between a call's arguments part words too. A comma in a list of resources does not. */
const SEPARATOR = /(?:["'`]\s*,|[\s"'`\\[(])+/;

/** `other` is a tool or a kubectl plugin whose words may be its own subcommands. */
export type Tool = 'kubectl' | 'calicoctl' | 'other';

/** The tool to which a word is given as a resource: `get things`, `get pods,things` or `wait thing/a thing/b`. */
export function toolTaking(text: string, { start, end }: Span): Tool | undefined {
  const lines = text.slice(Math.max(0, start - 300), start).split(/(?<!\\\r?)\n/);
  const line = lines.at(-1) ?? '';
  const toolAt = [...line.matchAll(/ctl/gi)].at(-1)?.index;
  if (toolAt === undefined) return undefined;
  // A quoted value, such as a JSONPath, belongs to its flag.
  const words = line
    .slice(toolAt)
    .replace(/=(?:'[^']*'|"[^" ]*"|[^\s"'`])+/g, '=')
    .split(SEPARATOR);
  const joined = words.pop() ?? '';
  const verbAt = words.findIndex((word) => VERBS.has(word));
  if (verbAt < 0 || !/^([\w.]+,)*$/.test(joined) || FLAG_WITH_VALUE.test(words.at(-1) ?? '')) return undefined;
  const earlier = operandsAmong(words.slice(verbAt + 1));
  if (earlier.length > 0 && (text[end] !== '/' || !earlier.every((word) => word.includes('/')))) return undefined;

  const name = line.slice(0, toolAt).toLowerCase();
  if (name.endsWith('calico')) return 'calicoctl';
  const isPlugin = /^ctl[ -](?!auth )[a-z]/.test(line.slice(toolAt)) && verbAt > 1;
  return name.endsWith('kube') && !isPlugin ? 'kubectl' : 'other';
}

function operandsAmong(words: readonly string[]): string[] {
  return words.filter((word, index) => !word.startsWith('-') && !FLAG_WITH_VALUE.test(words[index - 1] ?? ''));
}
