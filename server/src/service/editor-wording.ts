import { UPDATE_GENERATED } from '../rules/generated/stale-files.js';

/** An editor has an action for each of our commands, and its user may not have the command. */
export function inEditorWords(message: string): string {
  return message.replace(/\b([Rr]un) `calico-lsp (?:generate|crd) --write`/g, `$1 the action "${UPDATE_GENERATED}"`);
}
