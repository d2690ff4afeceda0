import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { calicoLsp } from '../support/cli.js';
import { example, filesUnder, onDisk } from '../support/workspace.js';

const SCRIPT = 'hack/a "b" ü.sh';
const CLIENT = 'api/pkg/client/clientset_generated/clientset/typed/projectcalico/v3/beacon.go';
const documented = (name) =>
  `\n// Get takes name of the ${name}, and returns the corresponding ${name} object.\nfunc get() {}\n`;
const FILES = {
  ...example,
  [CLIENT]: example[CLIENT] + documented('beacon'),
  '.gitignore': 'etc/\n',
  'etc/keys.toml': 'key = "projectcalico.org/beacons"\n',
  'etc/output.yaml': 'name: beacons.projectcalico.org\n',
  'apiserver/pkg/registry/projectcalico/beacon/OWNERS': 'nobody\n',
  [SCRIPT]: '\ufeffkubectl get beacons\r\nkubectl get beacons.projectcalico.org',
};

const rename = (root, ...args) => calicoLsp(['rename', ...args, '--root', root]);

describe('rename', () => {
  it('prints a diff that gives the tree that --write gives', () => {
    const [patched, written] = [onDisk(FILES), onDisk(FILES)];
    const diff = rename(patched, 'Beacon', 'Proxy');
    assert.deepEqual([diff.status, filesUnder(patched)], [0, FILES]);
    assert.match(diff.stderr.split('\n')[1], /^Next, /);
    assert.match(diff.stderr, /Next, run the tests[^]*not migrated[^]*Backend model +3 edits in 1 file/);
    execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: patched, input: diff.stdout });

    chmodSync(join(written, SCRIPT), 0o751);
    assert.equal(rename(written, 'Beacon', 'Proxy', '--write').stdout, '');
    const after = filesUnder(written);
    assert.deepEqual(after, filesUnder(patched));
    assert.equal(after[SCRIPT], FILES[SCRIPT].replaceAll('beacons', 'proxies'));
    assert.ok(after[CLIENT.replace('beacon', 'proxy')].endsWith(documented('proxy')));
    const isList = (path) => /v3\/zz_generated|generated\.openapi|_client\.go$|generic\.go$/.test(path);
    const lists = Object.keys(after).filter((path) => path.startsWith('api/') && isList(path));
    assert.equal(lists.length, 5);
    for (const path of lists) assert.ok(after[path].lastIndexOf('Harbor') < after[path].lastIndexOf('Prox'), path);
    assert.equal(statSync(join(written, SCRIPT)).mode & 0o777, 0o751);
    assert.deepEqual(
      [after['etc/keys.toml'].includes('proxies'), after['etc/output.yaml']],
      [true, FILES['etc/output.yaml']],
    );
  });

  it('names the cause of a refusal, and changes nothing', () => {
    const root = onDisk(example);
    const refuses = (name, message) => {
      const before = filesUnder(root);
      const { status, stdout, stderr } = rename(root, name, 'Signal', '--write');
      assert.deepEqual([status, stdout, filesUnder(root)], [2, '', before]);
      assert.match(stderr, message);
    };
    refuses('Baecon', /The nearest is Beacon/);
    chmodSync(join(root, 'manifests/calicoctl.yaml'), 0o444);
    refuses('Beacon', /calicoctl\.yaml is read-only/);
    writeFileSync(join(root, 'latin.go'), Buffer.from('package x // Beacon \xe9', 'latin1'));
    refuses('Beacon', /latin\.go may mention Beacon, but it is not UTF-8/);
  });
});
