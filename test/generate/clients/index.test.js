import assert from 'node:assert/strict';
import { clients } from '../../../server/src/generate/clients/index.js';
import { generated } from '../../support/generated.js';
import { example } from '../../support/workspace.js';

const API = 'api/pkg/apis/projectcalico/v3';
const CLIENT = 'api/pkg/client';
const TYPED = `${CLIENT}/clientset_generated/clientset/typed/projectcalico/v3`;
const INFORMERS = `${CLIENT}/informers_generated/externalversions`;

const kind = (name, markers = '', fields = '') =>
  `package v3\n\n// +genclient\n${markers}type ${name} struct {\n${fields}}\n`;
const withKind = (...args) => ({ ...example, [`${API}/added.go`]: kind(...args) });
const run = (files, before = example) => generated(clients, files, before);

describe('generated clients', () => {
  it('are current in the example', async () => {
    assert.deepEqual(await run(example), { files: example, changed: [], left: {} });
  });

  it('gain a Kind in the order of each list, and lose it again', async () => {
    const { files, changed } = await run(withKind('CargoBay'));
    assert.equal(changed.length, 8);
    assert.match(files[`${TYPED}/projectcalico_client.go`], /BeaconsGetter\n\tCargoBaysGetter\n\tHarborsGetter/);
    assert.match(files[`${TYPED}/cargobay.go`], /func newCargoBays\(c \*ProjectcalicoV3Client, namespace string\)/);
    assert.doesNotMatch(files[`${TYPED}/cargobay.go`], /relay|Status/i);
    delete files[`${API}/added.go`];
    assert.deepEqual((await run(files)).files, example);
  });

  it('gain a status that no sibling of the scope has, and follow a resource name', async () => {
    const { files } = await run(withKind('Dock', '// +resourceName=dry-docks\n', '\tStatus string\n'));
    assert.match(files[`${TYPED}/dock.go`], /\tUpdateStatus\(ctx context.Context, dock \*[^]*"dry-docks"/);
    assert.match(files[`${INFORMERS}/generic.go`], /"dry-docks"\):\n.*V3\(\)\.Docks\(\)/);
  });

  it("take an informer's label from the repository's patch, and otherwise from informer-gen", async () => {
    const path = `${INFORMERS}/projectcalico/v3/ferry.go`;
    const { files } = await run(withKind('Ferry'));
    assert.match(files[path], /Resource: "ferrys"/);
    const hunk = '-\tGroupVersionResource{Resource: "ferrys"}\n+\tGroupVersionResource{Resource: "ferries"}\n';
    const patched = await run({ ...files, 'api/patches/more.patch': hunk });
    assert.deepEqual(patched.changed, [path]);
    assert.match(patched.files[path], /Resource: "ferries"/);
  });

  it("follow a script's plural exception, and a hand-written expansion", async () => {
    const { files } = await run({
      ...withKind('Quay'),
      'hack/codegen.sh': 'client-gen --plural-exceptions Quay:Quayside\n',
      [`${TYPED}/quay_expansion.go`]: 'package v3\n',
    });
    assert.match(files[`${TYPED}/quay.go`], /type QuaysideGetter[^]*"quayside"/);
    assert.equal(files[`${TYPED}/generated_expansion.go`], example[`${TYPED}/generated_expansion.go`]);
  });

  it('are all left if no sibling has the verbs', async () => {
    const { changed, left } = await run(withKind('Dock', '// +genclient:readonly\n'));
    assert.deepEqual(changed, []);
    assert.equal(Object.keys(left).length, 8);
    assert.match(left[`${INFORMERS}/generic.go`], /no Kind in .* has the scope, status and verbs of Dock/);
  });

  it('are left if a Kind gains a method of its own', async () => {
    const { files } = await run(withKind('Dock'));
    const scaled = { ...files, [`${API}/added.go`]: kind('Dock', '// +genclient:method=GetScale,verb=get\n') };
    assert.deepEqual(Object.keys((await run(scaled)).left), [`${TYPED}/dock.go`]);
  });

  it('never overwrite a file that is not the Kind’s', async () => {
    const { changed, left } = await run(withKind('Doc'));
    assert.deepEqual(changed, []);
    assert.match(left[`${TYPED}/doc.go`], /is another file/);
  });

  it('are left and named for a new version', async () => {
    const { left } = await run({ ...example, 'api/pkg/apis/projectcalico/v4/a.go': kind('Dock') });
    assert.deepEqual(Object.keys(left), [`${CLIENT}/clientset_generated/clientset/clientset.go`]);
  });

  it('keep CRLF, and give it to new files', async () => {
    const crlf = (files) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]));
    const [plain, { files }] = [await run(withKind('Dock')), await run(crlf(withKind('Dock')), crlf(example))];
    for (const path of plain.changed) assert.equal(files[path], crlf(plain.files)[path], path);
  });
});
