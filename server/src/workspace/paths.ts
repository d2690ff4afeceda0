import { posix, win32 } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** Absolute paths and their URIs on one kind of system. Case and links on macOS are for `realPathOf` to settle. */
export class Paths {
  private readonly flavour: typeof posix;

  constructor(private readonly windows: boolean) {
    this.flavour = windows ? win32 : posix;
  }

  /** Undefined for a URI that names no file here. */
  fromUri(uri: string): string | undefined {
    try {
      return fileURLToPath(uri, { windows: this.windows });
    } catch {
      return undefined;
    }
  }

  /** The path under the root has `/` on every system. */
  toUri(root: string, path: string): string {
    return pathToFileURL(this.flavour.join(root, path), { windows: this.windows }).href;
  }

  /** The path under the root, with `/`, or undefined for one outside it. */
  under(root: string, absolutePath: string): string | undefined {
    const path = this.flavour.relative(root, absolutePath).split(this.flavour.sep).join('/');
    return /^\.\.(\/|$)/.test(path) || this.flavour.isAbsolute(path) ? undefined : path;
  }

  /** On Windows, editors differ in the case of the drive letter. */
  areSame(a: string, b: string): boolean {
    return this.under(a, b) === '';
  }
}

export const localPaths = new Paths(process.platform === 'win32');
