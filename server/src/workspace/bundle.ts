import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

type ModuleFunction = (module: object, require: NodeJS.Require, filename: string, directory: string) => void;

/** The file of bytecode ends in a checksum of the source and of the bytecode, which `server/build.js` writes. */
const CHECKSUM_BYTES = 4;

/**
 * Runs a bundle, which is ASCII, from the bytecode that the build left beside it. That saves a fifth of a short run.
 * Another release of Node.js rejects the bytecode, and compiles the source as usual.
 */
export function loadBundle(filename: string): unknown {
  const source = readFileSync(filename);
  const script = new Script(source.toString('latin1'), { filename, cachedData: bytecodeOf(filename, source) });
  const module = { exports: {} };
  (script.runInThisContext() as ModuleFunction)(module, createRequire(filename), filename, dirname(filename));
  return module.exports;
}

/** V8 compares only the length of the source, and crashes on damaged bytecode. */
function bytecodeOf(filename: string, source: Buffer): Buffer | undefined {
  try {
    const cache = readFileSync(`${filename}.cache`);
    const bytecode = cache.subarray(0, -CHECKSUM_BYTES);
    return cache.readUInt32LE(bytecode.length) === crc32(bytecode, crc32(source)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}
