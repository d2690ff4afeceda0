import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

type ModuleFunction = (module: object, require: NodeJS.Require, filename: string, directory: string) => void;

/**
 * Runs a bundle from the bytecode that the build left beside it, which saves a fifth of a short run. Another release
 * of Node.js rejects the bytecode, and compiles the source as usual.
 */
export function loadBundle(filename: string): unknown {
  const script = new Script(readFileSync(filename, 'utf8'), {
    filename,
    cachedData: readFileSync(`${filename}.cache`),
  });
  const module = { exports: {} };
  (script.runInThisContext() as ModuleFunction)(module, createRequire(filename), filename, dirname(filename));
  return module.exports;
}
