#!/usr/bin/env node
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { loadBundle } from './workspace/bundle.js';

const [OLDEST_MAJOR, OLDEST_MINOR] = [20, 19];

interface Front {
  readonly start: (installationDirectory: string) => void;
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < OLDEST_MAJOR || (major === OLDEST_MAJOR && minor < OLDEST_MINOR)) {
  console.error(
    `calico-lsp needs Node.js ${OLDEST_MAJOR}.${OLDEST_MINOR} or later, and ${process.execPath} is ${process.versions.node}.`,
  );
  process.exit(2);
}

// Each front is bundled with only its own libraries. Editors add flags of their own, which the protocol library reads.
const isServer = process.argv.includes('--stdio');
const front = loadBundle(join(__dirname, isServer ? 'lsp.js' : 'cli.js')) as Front;
// Node.js 20 optimises functions so eagerly that its compiler takes a second core, for no gain. Later releases lack the flag.
if (major === 20) setFlagsFromString('--interrupt-budget=400000');
// A command ends before inlining pays, and most of its regular expressions would be compiled twice.
if (major === 20 && !isServer) setFlagsFromString('--no-turbo-inlining --no-regexp-tier-up');
front.start(join(__dirname, '..'));
