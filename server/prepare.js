// npm runs this after `npm ci`, before packing, and twice in its temporary clone when it installs from a git URL.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const project = join(import.meta.dirname, '..');
const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isNested } = process.env;

// To prepare its clone, npm runs a nested `npm install` there, which inherits --global. That installs no devDependencies,
// and links the clone into the prefix, so that the package would be unpacked into the clone and deleted with it.
if (isGlobal === 'true' && basename(project).startsWith('git-clone')) {
  if (!existsSync(join(project, 'node_modules', 'esbuild'))) {
    const flags = '--global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund';
    execSync(`npm ci ${flags}`, { cwd: project, stdio: ['ignore', process.stderr, process.stderr] });
  }
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'calico-lsp');
  if (!isNested && existsSync(installed) && realpathSync(installed) === realpathSync(project)) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}

await import('./build.js');
