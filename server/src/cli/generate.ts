import { compareGenerated, updateGenerated } from '../service/index.js';
import type { Installation } from '../workspace/installation.js';
import { previewStale, reportStale, writeStale } from './generated.js';
import { openWorkspace, rootOf, type RootOption } from './open.js';

export interface GenerateOptions extends RootOption {
  readonly check?: boolean;
  readonly write?: boolean;
}

const NOUN = 'generated file';

export async function generate(installation: Installation, options: GenerateOptions): Promise<number> {
  const workspace = await openWorkspace(installation, rootOf(options));
  const { snapshot } = workspace;
  if (options.check) return reportStale(await compareGenerated(snapshot), NOUN, 'calico-lsp generate --write');
  const update = await updateGenerated(snapshot);
  return options.write ? writeStale(workspace, update, NOUN) : previewStale(snapshot, update, NOUN);
}
