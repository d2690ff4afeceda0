import { PlanRefusal } from '../edit/refusal.js';
import { compareCrds, crdsCalled, crdTexts, hasCommittedCrds, updateCrds } from '../service/index.js';
import type { Installation } from '../workspace/installation.js';
import { reportStale, writeStale } from './generated.js';
import { openWorkspace, rootOf, type RootOption } from './open.js';
import { notice } from './terminal.js';

export interface CrdOptions extends RootOption {
  readonly check?: boolean;
  readonly write?: boolean;
}

export async function crd(installation: Installation, name: string | undefined, options: CrdOptions): Promise<number> {
  const workspace = await openWorkspace(installation, rootOf(options));
  const { snapshot } = workspace;
  const named = crdsCalled(snapshot, name);
  if (named.length === 0) {
    notice(`No Kinds with an API group found in ${workspace.root}.`);
    return 0;
  }
  if (!options.check && !options.write) {
    const texts = crdTexts(snapshot, named);
    process.stdout.write(texts.map(({ text }) => text).join(''));
    for (const { path, incomplete } of texts) if (incomplete) notice(`${path} is incomplete: ${incomplete}.`);
    return 0;
  }
  if (!hasCommittedCrds(snapshot, named)) {
    if (options.write)
      throw new PlanRefusal('No committed CRD or Makefile says where CRDs go. Run `calico-lsp crd` to print them.');
    notice(`No committed CRDs found in ${workspace.root}.`);
    return 0;
  }
  return options.check
    ? reportStale(await compareCrds(snapshot, named), 'CRD', 'calico-lsp crd --write')
    : writeStale(workspace, await updateCrds(snapshot, named), 'CRD');
}
