import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { clients } from '../../server/src/generate/clients/index.js';
import { assertSame, generated } from '../support/generated.js';
import { example, filesUnder, onDisk } from '../support/workspace.js';
import { installGoTool, run } from './support/go.js';

const MODULE = 'example.com/api';
const CLUSTER = '+genclient:nonNamespaced';
const STATUS = 'status';

/** The group is named like a Kind, and the names test each way of spelling one. */
const BEFORE = {
  Ferry: [],
  Harbor: [CLUSTER, STATUS],
  IPLease: [STATUS],
  Lock: [CLUSTER],
  Report: [CLUSTER, '+genclient:readonly'],
  Tide: [],
  Token: ['+genclient:onlyVerbs=create'],
};
const AFTER = {
  BGPCrossingReservationPolicy: [STATUS],
  Ferry: [CLUSTER],
  Harbor: [CLUSTER, STATUS, '+genclient:noStatus'],
  IPLease: [STATUS, '+resourceName=ip-leases'],
  Lock: [CLUSTER, STATUS],
  Mast: [CLUSTER, STATUS],
  Pass: ['+genclient:onlyVerbs=create'],
  Shelf: [CLUSTER, '+genclient:readonly', '+resourceName=racks'],
  Zone: [],
};

function typesOf(kinds) {
  const declarations = Object.entries(kinds).map(
    ([name, markers]) => `
${['+genclient', ...markers.filter((each) => each !== STATUS)].map((marker) => `// ${marker}\n`).join('')}
type ${name} struct {
	metav1.TypeMeta
	metav1.ObjectMeta \`json:"metadata"\`
${markers.includes(STATUS) ? '\tStatus string\n' : ''}}

type ${name}List struct {
	metav1.TypeMeta
	metav1.ListMeta
	Items []${name}
}
`,
  );
  return {
    'go.mod': example['api/go.mod'],
    'go.sum': example['api/go.sum'],
    'apis/harbor/v1/doc.go': '// +groupName=harbor.example.com\npackage v1\n',
    'apis/harbor/v1/types.go': `package v1\n\nimport metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"\n${declarations.join('')}`,
  };
}

function withRealClients(files) {
  const root = onDisk(files);
  const generate = (name, output, ...args) => {
    const program = installGoTool(`k8s.io/code-generator/cmd/${name}-gen`, 'v0.37.2');
    run(program, ['--output-dir', output, '--output-pkg', `${MODULE}/${output}`, ...args], { cwd: root });
  };
  const input = ['--input-base', `${MODULE}/apis`, '--input', 'harbor/v1', '--clientset-name', 'versioned'];
  generate('client', 'client', ...input, '--apply-configuration-package', `${MODULE}/apply`);
  generate('lister', 'listers', './apis/...');
  const packages = ['--versioned-clientset-package', `${MODULE}/client/versioned`, '--listers-package'];
  generate('informer', 'informers', ...packages, `${MODULE}/listers`, './apis/...');
  const result = filesUnder(root);
  rmSync(root, { recursive: true });
  return result;
}

describe('clients, fakes, listers and informers', () => {
  it("are the real generators' after Kinds are added, removed and reshaped, and after that is undone", async () => {
    const trees = [BEFORE, AFTER].map((kinds) => withRealClients(typesOf(kinds)));
    for (const [from, to, kinds] of [
      [...trees, AFTER],
      [...trees.toReversed(), BEFORE],
    ]) {
      assert.deepEqual((await generated(clients, from)).changed, []);
      const { files, left } = await generated(clients, { ...from, ...typesOf(kinds) }, from);
      assert.deepEqual(left, {});
      assert.deepEqual(Object.keys(files).sort(), Object.keys(to).sort());
      for (const path of Object.keys(to)) assertSame(files[path], to[path], path);
    }
  }).timeout(300_000);
});
