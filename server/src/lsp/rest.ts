import { forgetRecent } from '../base/memoize.js';
import type { Folders } from './folders.js';

/** Long enough that the user has turned to something else, since collecting holds up requests for a moment. */
const REST_MS = 20_000;

/**
 * Gives memory back once nothing has happened for a while. V8 collects only as it allocates, so an idle server would
 * keep all the garbage of its last work. The result is to be called whenever something happens.
 */
export function shrinkAtRest(folders: Folders): () => void {
  const timer = setTimeout(() => {
    for (const { workspace } of folders.all) workspace.shrink();
    forgetRecent();
    // Node.js can be built without the inspector.
    collectGarbage().catch(() => undefined);
  }, REST_MS).unref();
  return () => void timer.refresh();
}

/** Unlike `gc()`, this compacts the heap and returns its pages. The session is in this process, and opens no port. */
async function collectGarbage(): Promise<void> {
  const session = new (await import('node:inspector/promises')).Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  session.disconnect();
}
