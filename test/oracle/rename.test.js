import assert from 'node:assert/strict';
import { join } from 'node:path';
import { parse, parseAllDocuments } from 'yaml';
import { calicoLsp, jsonOf } from '../support/cli.js';
import { renamed } from '../support/rename.js';
import { example, filesUnder, onDisk } from '../support/workspace.js';
import { installControllerGen, run } from './support/go.js';

const RENAMES = [
  ['Beacon', 'IPProxy'],
  ['Harbor', 'Person'],
  ['RelayPolicy', 'Route', '--plural', 'routings'],
];

function assertCompiles(root) {
  for (const cwd of [join(root, 'api'), root]) run('go', ['vet', '-trimpath', './...'], { cwd });
  assert.equal(run('gofmt', ['-l', '.'], { cwd: root }), '');
}

/** By the name of the file that controller-gen would write. */
function specsOf(crds) {
  const withoutDescriptions = (key, value) => (key === 'description' && typeof value === 'string' ? undefined : value);
  return crds
    .map(([name, { metadata, spec }]) => [name, metadata.name, JSON.parse(JSON.stringify(spec, withoutDescriptions))])
    .sort();
}

describe('a renamed example, judged by the Go toolchain and controller-gen', () => {
  for (const args of RENAMES) {
    it(args.join(' '), () => {
      const root = onDisk(example);
      assert.equal(calicoLsp(['rename', ...args, '--write', '--root', root]).status, 0);
      assertCompiles(root);
      assert.deepEqual(jsonOf('check', root), jsonOf('check', onDisk(example)));

      for (const [module, paths] of [
        ['api', './pkg/apis/...'],
        ['libcalico-go', './lib/apis/crd.projectcalico.org/v1'],
      ]) {
        const cwd = join(root, module);
        const output = run(installControllerGen('v0.18.0'), ['crd', `paths=${paths}`, 'output:stdout'], { cwd });
        const generated = parseAllDocuments(output).map((document) => document.toJS());
        const committed = Object.entries(filesUnder(join(cwd, 'config/crd')));
        assert.deepEqual(
          specsOf(committed.map(([name, text]) => [name, parse(text)])),
          specsOf(generated.map((crd) => [`${crd.spec.group}_${crd.spec.names.plural}.yaml`, crd])),
        );
      }
      // The committed informers are what the patch leaves, so it must apply in reverse.
      run('git', ['apply', '--reverse', '--check', 'api/patches/0001-informer-plurals.patch'], { cwd: root });
    });
  }

  it('compiles with no file moved', () => {
    assertCompiles(onDisk(renamed(example, 'Harbor', 'Dock', { canMove: false }).after));
  });
});
