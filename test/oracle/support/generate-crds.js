import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { installControllerGen } from './go.js';

export const GO_MOD = 'module example.com/oracle\n\ngo 1.24.0\n\nrequire k8s.io/apimachinery v0.33.0\n';

/**
 * Runs real controller-gen on a Go source, or on sources by path, in the module `example.com/oracle`. Returns the CRDs
 * by Kind and as text, and its lines of complaint: it writes CRDs even then. A run takes seconds, so give it many Kinds at once.
 */
export function generateCrds(sources, version = 'v0.18.0', generator = 'crd:allowDangerousTypes=true') {
  const files = { 'go.mod': GO_MOD, ...(typeof sources === 'string' ? { 'v1/types.go': sources } : sources) };
  const folder = mkdtempSync(join(tmpdir(), 'calico-lsp-crds-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const { error, stdout, stderr } = spawnSync(
      installControllerGen(version),
      [generator, 'paths=./...', 'output:stdout'],
      { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28, env: { ...process.env, GOFLAGS: '-mod=mod' } },
    );
    if (error) throw error;
    const crds = parseAllDocuments(stdout).map((document) => document.toJS());
    return {
      crds: new Map(crds.map((crd) => [crd.spec.names.kind, crd])),
      text: stdout,
      errors: stderr.replaceAll(`${folder}/`, '').split('\n').filter(Boolean),
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
