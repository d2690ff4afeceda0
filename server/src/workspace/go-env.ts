// The settings of the go command, read without running it.
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { SourceFile } from './source-file.js';

export interface GoEnvironment {
  readonly moduleCache: string;
  /** `off`, or the path of the go.work to use. */
  readonly work: string | undefined;
  readonly ignoresVendor: boolean;
}

/** A variable of the process beats what `go env -w` wrote. */
export function goEnvironment(): GoEnvironment {
  const path = process.env['GOENV'] || join(configDirectory(), 'go', 'env');
  const lines = path === 'off' ? [] : SourceFile.onDisk(path, path).text.matchAll(/^([A-Z]\w*)=(.*)/gm);
  const written = new Map([...lines].map(([, name, value]) => [name, value]));
  const setting = (name: string): string | undefined => process.env[name] || written.get(name) || undefined;
  const goPath = setting('GOPATH')?.split(delimiter)[0] || join(homedir(), 'go');
  return {
    moduleCache: setting('GOMODCACHE') ?? join(goPath, 'pkg', 'mod'),
    work: setting('GOWORK') === 'auto' ? undefined : setting('GOWORK'),
    ignoresVendor: /(^|\s)--?mod=(mod|readonly)\b/.test(setting('GOFLAGS') ?? ''),
  };
}

function configDirectory(): string {
  if (process.platform === 'win32') return process.env['APPDATA'] ?? homedir();
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  return process.env['XDG_CONFIG_HOME'] || join(homedir(), '.config');
}
