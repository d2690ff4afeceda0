#!/usr/bin/env node
import { join } from 'node:path';
import { loadBundle } from './workspace/bundle.js';

interface Front {
  readonly start: (installationDirectory: string) => void;
}

// Each front is bundled with only its own libraries. Editors add flags of their own, which the protocol library reads.
const front = loadBundle(join(__dirname, process.argv.includes('--stdio') ? 'lsp.js' : 'cli.js')) as Front;
front.start(join(__dirname, '..'));
