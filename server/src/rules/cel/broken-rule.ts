import type { BrokenRule } from '../../api/cel/broken-rules.js';
import type { Remark } from '../../layers/layer.js';

/** Such as `.ports[0].name`. */
export function pathOf({ path }: BrokenRule): string {
  return path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
}

/** Whether the API server is certain to refuse the value. */
export function isRefusal({ stop }: BrokenRule): boolean {
  return !stop || stop.cause === 'error';
}

/** What follows the name of the value in a message. The rule's own words come last, as they are. */
export function refusalFor({ stop, message }: BrokenRule, refused: string): string {
  const problem = stop ? `makes a CEL rule stop with "${stop.message}"` : 'fails a CEL rule';
  return `${problem}, so the API server refuses the ${refused}. The rule says: ${message}`.replace(/\s+/g, ' ');
}

export function remarksOnRule({ origin }: BrokenRule): Remark[] {
  return origin ? [{ file: origin.file, span: origin.marker, message: 'The rule.' }] : [];
}
