import { setImmediate as nextTurn } from 'node:timers/promises';

/** How long work may run before it lets requests through. */
const SLICE_MS = 4;
/** The protocol library moves one message one stage on in each turn of the event loop. An idle turn costs microseconds. */
const TURNS_BETWEEN_SLICES = 16;

let lastPause = Promise.resolve();

/** Pauses follow one another, so that a request never waits for the slices of two jobs. */
function pause(): Promise<void> {
  return (lastPause = lastPause.then(async () => {
    for (let turn = 0; turn < TURNS_BETWEEN_SLICES; turn++) await nextTurn();
  }));
}

/** Does long work while requests are answered. Undefined if one of them made the work pointless. */
export async function inSlices<Result>(
  steps: Iterator<unknown, Result, void>,
  isWanted: () => boolean = () => true,
): Promise<Result | undefined> {
  for (let sliceStart = performance.now(); ;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (step.value instanceof Promise) await step.value;
    else if (performance.now() - sliceStart < SLICE_MS) continue;
    await pause();
    if (!isWanted()) return undefined;
    sliceStart = performance.now();
  }
}
