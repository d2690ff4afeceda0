/** Long work that pauses at each `yield`, where a server can answer requests. */
export type Steps<Result = void> = Generator<unknown, Result, void>;

/** Does all of the work at once. */
export function finished<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** As `flatMap`, with a step for each item. */
export function* flatMapInSteps<Item, Result>(
  items: Iterable<Item>,
  map: (item: Item) => Result | readonly Result[],
): Steps<Result[]> {
  const results: (Result | readonly Result[])[] = [];
  for (const item of items) yield results.push(map(item));
  return results.flat() as Result[];
}

/** Waits for a promise. Steps that use this must be run by `finishedLater` or `inSlices`. */
export function* awaited<Value>(promise: Value | Promise<Value>): Steps<Value> {
  if (!(promise instanceof Promise)) return promise;
  let outcome: (() => Value) | undefined;
  yield promise.then(
    (value) => (outcome = () => value),
    (error: unknown) =>
      (outcome = () => {
        throw error;
      }),
  );
  if (!outcome) throw new Error('These steps wait for a promise, and cannot be finished at once.');
  return outcome();
}

/** As `finished`, for steps that may wait. */
export async function finishedLater<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (step.value instanceof Promise) await step.value;
  }
}
