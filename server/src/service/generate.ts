import { changesOf, statesOf, type FileState } from '../generate/engine.js';
import { generatorsOf } from '../generate/index.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { generatedFilesOf, type GeneratedFiles, type GeneratedUpdate } from './generated.js';

export async function compareGenerated(snapshot: Snapshot): Promise<GeneratedFiles> {
  return generatedFilesOf(await allStatesOf(snapshot));
}

export async function updateGenerated(snapshot: Snapshot): Promise<GeneratedUpdate> {
  const states = await allStatesOf(snapshot);
  return { ...generatedFilesOf(states), changes: changesOf(snapshot, states) };
}

function allStatesOf(snapshot: Snapshot): Promise<FileState[]> {
  return statesOf(
    snapshot,
    generatorsOf(snapshot).flatMap((generator) => generator.outputsOf(snapshot)),
  );
}
