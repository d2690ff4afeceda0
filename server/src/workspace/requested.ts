import { isWithin } from './source-file.js';

const TEST_DIRECTORY = /(?:^|\/)(?:tests?|test[-_]?(?:data|files)|fixtures?|e2e|fv)\//;

/** Whether a relative path leads through a directory of tests, whose YAML is often invalid on purpose. */
export function isTestData(path: string): boolean {
  return TEST_DIRECTORY.test(path);
}

/** Naming a directory names the files below it, apart from their test data. Naming the root names none. */
export function isNamedAmong(named: readonly string[], path: string): boolean {
  return named.some((each) => each !== '' && isWithin(each, path) && !isTestData(path.slice(each.length)));
}
