import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { installFromConda } from '../../support/conda.js';
import { onDisk, PROJECT } from '../../support/workspace.js';
import { besideGopls } from '../gopls.js';
import { User } from './user.js';

const CHROMIUM = '/usr/bin/chromium';

/** Nothing that pops up, moves or types by itself. Saving is left to the extension, as on the desktop. */
const SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'files.autoSave': 'off',
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'editor.quickSuggestions': { other: 'off', comments: 'off', strings: 'off' },
  'editor.wordBasedSuggestions': 'off',
  'editor.fontFamily': 'DejaVu Sans Mono',
  'editor.fontSize': 13,
};

/** Installs a new .vsix in code-server, beside real gopls, and shows it in Chromium. All of it stays on loopback. */
export async function launch({ viewport = { width: 1280, height: 800 }, settings } = {}) {
  installChromium();
  const programs = installFromConda('code-server', 'code-server=4.114');
  const codeServer = join(programs, 'code-server');
  const home = onDisk({
    'data/User/settings.json': JSON.stringify({ ...SETTINGS, ...settings }),
    'config.yaml': 'auth: none\n',
  });
  // VSCODE_CLI keeps a login shell from replacing the PATH.
  const env = { ...besideGopls(), XDG_DATA_HOME: home, EXTENSIONS_GALLERY: '{}', VSCODE_CLI: '1' };
  env.PATH = [programs, env.PATH].join(delimiter);
  // Relative, as the launcher script splits its arguments at spaces.
  const common = ['--config', 'config.yaml', '--user-data-dir', 'data', '--extensions-dir', 'extensions'];

  buildGoExtension(join(home, 'extensions', 'golang.go-0.0.0'));
  execFileSync(process.execPath, [join(PROJECT, 'client-vscode', 'build.js'), 'calico-lsp.vsix'], { cwd: home });
  execFileSync(codeServer, [...common, '--install-extension', 'calico-lsp.vsix'], { cwd: home, env });

  const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust', '--disable-proxy'];
  const server = spawn(codeServer, [...common, ...quiet, '--bind-addr', '127.0.0.1:0'], {
    cwd: home,
    env,
    detached: true,
  });
  let browser;
  const close = async () => {
    await browser?.close();
    if (server.exitCode !== null) return;
    process.kill(-server.pid, 'SIGKILL');
    await once(server, 'exit');
  };
  try {
    const address = await addressOf(server);
    browser = await chromium.launch({
      executablePath: CHROMIUM,
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--no-proxy-server', '--disable-lcd-text'],
    });
    return { user: new User(await browser.newPage({ viewport }), address), close };
  } catch (error) {
    await close();
    throw error;
  }
}

function installChromium() {
  if (existsSync(CHROMIUM)) return;
  const apt = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '--quiet', '--yes', '-o', 'DPkg::Lock::Timeout=600'];
  const [program, ...args] = process.getuid() === 0 ? apt : ['sudo', ...apt];
  const options = { stdio: ['ignore', 'ignore', 'inherit'] };
  execFileSync(program, [...args, 'update'], options);
  execFileSync(program, [...args, 'install', '--no-install-recommends', 'chromium', 'fonts-dejavu-core'], options);
}

function buildGoExtension(directory) {
  const source = join(import.meta.dirname, 'go-extension');
  buildSync({
    entryPoints: [join(source, 'extension.js')],
    outfile: join(directory, 'extension.cjs'),
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
  copyFileSync(join(source, 'package.json'), join(directory, 'package.json'));
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let log = '';
    const read = (chunk) => {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec((log += chunk))?.[1];
      if (address) resolve(address);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('exit', () => reject(new Error(`code-server ended:\n${log}`)));
  });
}
