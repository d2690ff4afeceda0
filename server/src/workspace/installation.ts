import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gofmtFrom } from '../syntax/go/gofmt.js';

/** The files that ship with the program. */
export class Installation {
  readonly gofmt = gofmtFrom(() => readFileSync(join(this.grammarDirectory, 'gofmt.wasm')));

  constructor(private readonly directory: string) {}

  get version(): string {
    return (JSON.parse(readFileSync(join(this.directory, 'package.json'), 'utf8')) as { version: string }).version;
  }

  get grammarDirectory(): string {
    return join(this.directory, 'dist');
  }

  rulePagePath(code: string): string {
    return join(this.directory, 'docs', 'rules', `${code}.md`);
  }

  rulePage(code: string): string {
    return readFileSync(this.rulePagePath(code), 'utf8');
  }
}
