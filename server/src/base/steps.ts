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
