import assert from 'node:assert/strict';
import { FELIX_CONFIG, PARAMETERS } from '../../fixtures/felix-config.js';
import { HEAD, TYPES, widget } from '../../fixtures/manifest-cases.js';
import { CURSOR, Editor } from '../../support/editor.js';
import { example, onDisk, pathOf } from '../../support/workspace.js';

describe('manifests and parameters in the editor', () => {
  let editor, withSnippets;
  before(async () => {
    const files = { ...example, [FELIX_CONFIG]: PARAMETERS, 'w/v1/types.go': TYPES, 'bad.yaml': widget('size: 0') };
    const capabilities = { textDocument: { completion: { completionItem: { snippetSupport: true } } } };
    editor = await Editor.start(onDisk(files));
    withSnippets = await Editor.start(onDisk({ 'w/v1/types.go': TYPES }), { capabilities });
  });
  after(() => Promise.all([editor.stop(), withSnippets.stop()]));

  async function ask(method, marked) {
    await editor.open('a.yaml', marked.replace(CURSOR, ''));
    const answer = await editor.ask(method, 'a.yaml', marked);
    await editor.close('a.yaml');
    return answer;
  }
  const inserted = async (marked) => (await ask('completion', marked))?.items.map(({ textEdit }) => textEdit.newText);

  it('checks a custom resource while it is open, against unsaved Go', async () => {
    const codes = async () =>
      (await editor.findings()).filter(({ path }) => path === 'bad.yaml').map(({ code }) => code);
    assert.deepEqual(await codes(), []);
    await editor.open('bad.yaml');
    assert.deepEqual(await codes(), ['invalid-resource']);
    await editor.open('w/v1/types.go', TYPES.replace('Minimum=1', 'Minimum=0'));
    assert.deepEqual(await codes(), []);
    await editor.close('w/v1/types.go');
    await editor.close('bad.yaml');
    assert.deepEqual(await codes(), []);
  });

  for (const [spec, expected] of [
    ['si‸', ['size: ']],
    ['size: 1\nmai‸\ntext: a', ['main:']],
    ['si‸z: 1', ['size']],
    ['main:\n  ‸', ['number: ', 'protocol: ']],
    ['main: {number: 1, ‸}', ['protocol: ']],
    ['ports:\n- ‸', ['number: ', 'protocol: ']],
    ['ports:\n- number: 1\n  ‸\nsize: 1', ['protocol: ']],
    ['mode: ‸', ['"On"', '"Off"', 'Auto']],
    ['mode: "Of‸"', ['Off']],
    ['enabled: ‸\nsize: 1', ['true', 'false']],
    ['size: 1\n\nsta‸', ['status:']],
    ['mode:‸', undefined],
    ['# si‸', undefined],
    ['raw:\n  ‸', undefined],
  ])
    it(`completes ${JSON.stringify(spec)}`, async () => assert.deepEqual(await inserted(widget(spec)), expected));

  it('completes a kind, metadata, and a later document with CRLF', async () => {
    assert.deepEqual(await inserted('apiVersion: example.com/v1\nkind: ‸\n'), ['Widget']);
    assert.deepEqual(await inserted(`${HEAD}  lab‸`), ['labels:']);
    assert.deepEqual(await inserted(`a: 1\n---\n${widget('si‸')}`.replaceAll('\n', '\r\n')), ['size: ']);
  });

  it('completes apiVersion, by the kind if there is one', async () => {
    assert.deepEqual(await inserted('apiVersion: exa‸'), ['example.com/v1']);
    assert.deepEqual(await inserted('apiVersion: ‸\r\nkind: Widget\r\n'), ['example.com/v1']);
    assert.deepEqual(await inserted('apiVersion: ‸\nkind: Deployment\n'), undefined);
    assert.deepEqual(await inserted('jobs: {}\napi‸'), undefined);
  });

  for (const [marked, expected] of [
    ['api‸', /^apiVersion: \$\{1\|example.com\/v1\|\}$/],
    ['apiVersion: example.com/v1\nki‸', /^kind: \$\{1\|Widget\|\}$/],
    [`${HEAD}spe‸`, /^spec:\n {2}\$0$/],
    [widget('mod‸'), /^mode: \$\{1\|.*"Off".*\|\}$/],
    [widget('port‸'), /^ports:\n- \$0$/],
  ])
    it(`goes on after the key in ${JSON.stringify(marked.slice(-12))}`, async () => {
      await withSnippets.open('a.yaml', marked.replace(CURSOR, ''));
      const { items } = await withSnippets.ask('completion', 'a.yaml', marked);
      await withSnippets.close('a.yaml');
      assert.match(items[0].textEdit.newText, expected);
    });

  it('explains a key, and goes to its Go field', async () => {
    const { contents } = await ask('hover', widget('si‸ze: 1'));
    assert.match(contents.value, /Widget.spec.size.*integer, optional[^]*number of parts[^]*maximum: `?10/);
    const locations = await ask('definition', widget('ports:\n- num‸ber: 1'));
    assert.deepEqual(
      locations.map((each) => editor.describe(each)),
      ['w/v1/types.go: Number'],
    );
  });

  it('goes from a field to its Felix parameter, and back', async () => {
    const beacon = pathOf(example, 'v3/beacon.go');
    const target = async (...args) => (await editor.ask(...args)).map((each) => editor.describe(each));
    assert.deepEqual(await target('definition', beacon, 'Pro‸tocol BeaconProtocol'), [
      `${beacon}: protocol`,
      'calicoctl/calicoctl/resourcemgr/beacon.go: Protocol',
      `${FELIX_CONFIG}: PROTOCOL`,
      'api/pkg/openapi/generated.openapi.go: protocol',
      'api/config/crd/projectcalico.org_beacons.yaml: protocol',
      'libcalico-go/config/crd/crd.projectcalico.org_beacons.yaml: protocol',
    ]);
    assert.deepEqual(await target('definition', FELIX_CONFIG, 'host‸name;'), [`${beacon}: Host`]);
    assert.equal((await target('implementation', FELIX_CONFIG, 'Ho‸st'))[0], `${beacon}: Host`);
  });
});
