import { finishedLater, type Steps } from '../base/steps.js';

/** Quicker work shows nothing. */
const QUIET_MS = 500;
const CLEAR_LINE = '\r\x1b[K';

/** Does long work. A terminal has its progress on one line meanwhile, which is taken away again. */
export async function withProgress<Result>(
  title: string,
  work: (progressed: (done: number) => void) => Steps<Result>,
): Promise<Result> {
  const start = performance.now();
  let shown = '';
  const progressed = (done: number): void => {
    const line = `${title}: ${Math.floor(done * 100)}%`;
    if (process.stderr.isTTY && line !== shown && performance.now() - start > QUIET_MS)
      process.stderr.write(CLEAR_LINE + (shown = line));
  };
  try {
    return await finishedLater(work(progressed));
  } finally {
    if (shown) process.stderr.write(CLEAR_LINE);
  }
}
