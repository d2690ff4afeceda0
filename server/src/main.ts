#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { Installation } from './workspace/installation.js';

const installation = new Installation(fileURLToPath(new URL('..', import.meta.url)));

// Each front loads only its own libraries. Editors add flags of their own, which the protocol library reads.
if (process.argv.includes('--stdio')) {
  const { serve } = await import('./lsp/server.js');
  serve(installation);
} else {
  const { runCommandLine } = await import('./cli/program.js');
  process.exitCode = await runCommandLine(installation, process.argv.slice(2));
}
