import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gofmtFrom } from '../syntax/go/gofmt.js';

/** The files that ship with the program. */
export class Installation {
  readonly wasm = (name: string): Uint8Array<ArrayBuffer> => readFileSync(join(this.directory, 'dist', `${name}.wasm`));
  readonly gofmt = gofmtFrom(() => this.wasm('gofmt'));

  constructor(private readonly directory: string) {}

  get version(): string {
    return (JSON.parse(readFileSync(join(this.directory, 'package.json'), 'utf8')) as { version: string }).version;
  }

  rulePagePath(code: string): string {
    return join(this.directory, 'docs', 'rules', `${code}.md`);
  }

  rulePage(code: string): string {
    return readFileSync(this.rulePagePath(code), 'utf8');
  }
}
