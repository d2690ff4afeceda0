import { setFlagsFromString } from 'node:v8';
import { compareGenerated, updateGenerated } from '../service/index.js';
import type { Installation } from '../workspace/installation.js';
import { previewStale, reportStale, writeStale } from './generated.js';
import { openWorkspace, rootOf, type RootOption } from './open.js';
import { withProgress } from './progress.js';

export interface GenerateOptions extends RootOption {
  readonly check?: boolean;
  readonly write?: boolean;
}

const NOUN = 'generated file';

export async function generate(installation: Installation, options: GenerateOptions): Promise<number> {
  // Bundles leave much garbage, and by default V8 lets the heap grow fourfold before it collects.
  setFlagsFromString('--heap-growing-percent=30');
  const workspace = await openWorkspace(installation, rootOf(options));
  const { snapshot } = workspace;
  if (options.check) {
    const files = await withProgress('Comparing', (progressed) => compareGenerated(snapshot, { progressed }));
    return reportStale(files, NOUN, 'calico-lsp generate --write');
  }
  const update = await withProgress('Generating', (progressed) => updateGenerated(snapshot, { progressed }));
  return options.write ? writeStale(workspace, update, NOUN) : previewStale(snapshot, update, NOUN);
}
