import type { Gap } from '../layer.js';

/** The problem is only the name of what is stale, since the rule joins all that one command repairs. */
export function staleGap(what: string, command: string): Gap {
  return { problem: what, effect: 'the generated files are stale', remedy: `Run \`${command}\`.` };
}
