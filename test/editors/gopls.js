import { delimiter, join } from 'node:path';
import { installFromConda } from '../support/conda.js';
import { example, onDisk, PROJECT } from '../support/workspace.js';

export const installGopls = () => installFromConda('gopls', 'gopls=0.20');

/** The environment of an editor that is to find a real gopls, which fetches and reports nothing. */
export function besideGopls() {
  return {
    ...process.env,
    PATH: [process.env.PATH, installGopls()].join(delimiter),
    NODE_OPTIONS: '',
    GOPROXY: 'off',
    GOTOOLCHAIN: 'local',
    GOMODCACHE: onDisk({}),
    GOCACHE: join(PROJECT, '.ci', 'tools', 'gopls-cache', 'go'),
    GOPLSCACHE: join(PROJECT, '.ci', 'tools', 'gopls-cache', 'gopls'),
    XDG_CONFIG_HOME: onDisk({ 'go/telemetry/mode': 'off' }),
  };
}

/** The example as a checkout whose modules require nothing, so that gopls has only the example itself to load. */
export const lightExample = Object.freeze({
  ...example,
  '.git/HEAD': 'ref: refs/heads/main\n',
  'go.mod': 'module example.com/calico\n\ngo 1.21\n',
  'api/go.mod': 'module example.com/api\n\ngo 1.21\n',
});
