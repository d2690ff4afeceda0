import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { leftoverLines, summaryOf } from '../../../server/src/refactor/rename/summary.js';
import { briefLines } from '../../../server/src/refactor/summary.js';
import { caseIn } from '../../support/cases.js';
import { calicoLsp } from '../../support/cli.js';
import { git } from '../../support/git.js';
import { renamed } from '../../support/rename.js';
import { onDisk } from '../../support/workspace.js';

const shop = caseIn('harm', 'rename-strings');
const CRD = 'config/crd/bases/shop.example.com_kettles.yaml';
const toBoiler = (files) => renamed(files, 'Kettle', 'Boiler');

/** In each text, «old|new» must change, and nothing else may. */
function assertRenamed(marked, base = shop) {
  const side = (which) => Object.entries(marked).map(([path, text]) => [path, text.replace(/«(.*?)\|(.*?)»/g, which)]);
  const result = toBoiler({ ...base, ...Object.fromEntries(side('$1')) });
  for (const [path, text] of side('$2')) assert.equal(result.after[path], text);
  return result;
}

const go = (name, ...declarations) => `${[`package ${name}`, ...declarations].join('\n\n')}\n`;

describe('rename does no harm', () => {
  describe('to keys of a type from another module', () => {
    const files = caseIn('harm', 'rename-map-key-constant');

    it('rename-map-key-constant', () => {
      const text = toBoiler(files).after['ctl/boiler_controller.go'];
      assert.match(text, /const indexBoilerOwner[^]*labels\.Set\{indexBoilerOwner: name\}/);
    });

    it("tells an exported constant from a struct's field", () => {
      const literals = 'var a = x.Set{KettleOwner: "a"}\n\nvar b = x.Options{KettleOwner: "a", Size: 1}\n';
      const path = 'ctl/kettle_controller.go';
      const { after } = toBoiler({
        ...files,
        [path]: `${files[path]}\nconst KettleOwner = "owner"\n\n${literals.replaceAll('x.', 'labels.')}`,
      });
      assert.match(after['ctl/boiler_controller.go'], /Set\{BoilerOwner: [^]*Options\{KettleOwner: /);
    });
  });

  describe('to strings that must agree', () => {
    it('rename-splits-kind-string', () => {
      const text = toBoiler(caseIn('harm', 'rename-splits-kind-string')).after['api/v1/key.go'];
      assert.match(text, /key\("Boiler", k\.Name\)[^]*InternalKind: "Boiler"/);
    });

    const owner = go('a', 'var ref = Ref{Kind: "«Kettle|Boiler»"}');

    it('follows them into other packages, but not into logs, titles or metrics', () => {
      const { left } = assertRenamed({
        'a/a.go': owner,
        'b/b.go': go(
          'b',
          'var limits = map[string]int{"«Kettle|Boiler»": 1}',
          'func id(name string) string { return fmt.Sprintf("«Kettle|Boiler»/%s", name) }',
          'func is(what string) bool { return what == "«Kettle|Boiler»" }',
          'func say() { log.WithValues("Kettle", 1) }',
          'var _ = Describe("Kettle", nil)',
        ),
        'c/c.go': go('c', 'const KettleSubsystem = "kettles"', 'const UrnSubsystem = "urns"'),
      });
      assert.equal(left.filter((each) => /^doubt [bc]\//.test(each)).length, 3);
    });

    it('lists a distant one where a field or an enumeration has the name too', () => {
      for (const homonym of ['type Kitchen struct {\n\tKettle string\n}', 'const Boils Feature = "Kettle"']) {
        const { left } = assertRenamed({ 'a/a.go': owner, 'b/b.go': go('b', homonym, 'var column = "Kettle"') });
        assert.ok(left.includes('doubt b/b.go: Kettle'));
      }
    });

    for (const [path, code] of [
      ['b/keys.go', 'var limitsByKind = map[string]int{\n\t"«Kettle|Boiler»": 1,\n}'],
      ['b/switch.go', 'func f(o Owner) {\n\tswitch o.Kind {\n\tcase "«Kettle|Boiler»":\n\t}\n}'],
      ['b/names.go', 'const PotSingular string = "«kettle|boiler»"'],
      ['b/layout.go', 'var dirs = map[string]string{\n\t"kettles": path.Join(p, "kettles"),\n\t"urns": "",\n}'],
      ['b/printed.go', 'var id = version.String() + ", Kind=«Kettle|Boiler», a/b"'],
      ['b/labels.go', 'var _ = Label("Kettle", "Urn", "SKIP_KIND")'],
      ['b/options.go', 'var o = Options{Controllers: []string{"urns", "kettles"}}'],
      ['api/v1/table.go', 'var all = map[string]any{"«Kettle|Boiler»": info("«kettles|boilers»"), "Urn": nil}'],
    ]) {
      it(`goes by the code around a string even then: ${path}`, () => {
        assertRenamed({
          'c/c.go': go('c', 'type Kitchen struct {\n\tKettle string\n}'),
          [path]: go(path.split('/').at(-2), code),
        });
      });
    }

    const withEnum = (field, value) => ({
      'api/v1/ref.go': go(
        'v1',
        `type Ref struct {\n\t// +kubebuilder:validation:Enum=Urn;${value}\n\t${field} string\n}`,
      ),
      'config/pots.yaml': `spec:\n  group: shop.example.com\n  x:\n    enum:\n    - Urn\n    - ${value}\n`,
    });

    it("changes the values that a reference's kind may take, in the marker and in the CRD", () => {
      assertRenamed(withEnum('Kind', '«Kettle|Boiler»'));
    });

    it('changes them beside a Kind of ours, although another group has a Kind of that name', () => {
      const namesake = { 'other.yaml': 'apiVersion: other.example.org/v1\nkind: Kettle\n' };
      assertRenamed({ ...withEnum('Kind', '«Kettle|Boiler»'), ...namesake });
    });

    it('lists the values of any other enumeration', () => {
      const { left } = assertRenamed(withEnum('Shape', 'Kettle'));
      for (const path of ['api/v1/ref.go', 'config/pots.yaml']) assert.ok(left.includes(`doubt ${path}: Kettle`));
    });

    it("changes an object's Kind whatever its API version says", () => {
      const object = 'var k = v1.«Kettle|Boiler»{TypeMeta: m.TypeMeta{Kind: "«Kettle|Boiler»", APIVersion: "test"}}';
      assertRenamed({ 'a/a.go': go('a', 'import "example.com/shop/api/v1"', object) });
    });
  });

  describe('to commands and archives', () => {
    it('rename-strings', () => {
      const { after, leftovers } = toBoiler(shop);
      assert.match(after['hack/e2e.sh'], /get boilers\nkubectl wait boiler\/kitchen /);
      for (const path of ['cli/cli.go', 'releases/shop-1.0.0.yaml']) assert.equal(after[path], shop[path]);
      assert.match(leftoverLines(leftovers).join('\n'), /history:\n {2}releases\/shop-1\.0\.0\.yaml\n/);
    });

    it('renames the resources of a command, and no other word of it', () => {
      const lines = [
        `kubectl -n a wait --for=jsonpath='{.status.x}'=1 --timeout 1m «kettle|boiler»/a «kettle|boiler»/b`,
        'kubectl get -n kitchen urns,«kettles|boilers»',
        'kubectl scale \\\n  «kettle|boiler» kettle --replicas=1',
        'kubectl explain «kettles|boilers».spec',
        'kubectl get -n kettles pods',
        'kubectl delete -f kettle/a.yaml',
        'kubectl get pods kettle',
        'kubectl shop get kettle a',
        'shopctl describe kettle a',
      ];
      assertRenamed({ 'hack/run.sh': `${lines.join('\n')}\n` });
    });

    it('moves nothing in an archive, and keeps the paths that lead there', () => {
      const old = 'docs/v1.2/shop.example.com_kettles.yaml';
      assertRenamed({
        [old]: shop[CRD],
        'docs/main/a.md': `${old}\nconfig/crd/bases/shop.example.com_«kettles|boilers».yaml\n`,
      });
    });
  });

  it('counts a message among the places that may mean the Kind', () => {
    const { 'cli/cli.go': cli, ...rest } = shop;
    const files = { ...rest, 'cli/cli.go': cli.replace(/func[^]*/, 'var e = errors.New("this is not a Kettle")\n') };
    assert.match(
      briefLines(summaryOf(toBoiler(files))).join('\n'),
      /1 place, any of which may mean the Kind: 1 mention in messages/,
    );
  });

  describe('to files that it cannot reach', () => {
    const rename = (root) => calicoLsp(['rename', 'Kettle', 'Boiler', '--write', '--root', root]);
    const user = (directory) => go('user', `import "example.com/shop/${directory}/v1"`, 'var k v1.Kettle');

    it('refuses a sparse checkout only if it lacks a mention', () => {
      const root = onDisk({ ...shop, 'user/a.go': user('api'), 'other/a.go': go('other') });
      git(root, 'init');
      git(root, 'add', '.');
      git(root, 'commit', '-m', 'Start');
      git(root, 'sparse-checkout', 'set', 'api', 'cli', 'config', 'hack');
      const { status, stderr } = rename(root);
      assert.equal(status, 2);
      assert.match(stderr, /sparse checkout lacks 1 file .* user\/a\.go/);
      git(root, 'sparse-checkout', 'add', 'user');
      assert.equal(rename(root).status, 0);
    });

    it('refuses types that are imported through a link', () => {
      const root = onDisk({ ...shop, 'user/a.go': user('apis') });
      symlinkSync('api', join(root, 'apis'));
      const { status, stderr } = rename(root);
      assert.equal(status, 2);
      assert.match(stderr, /user\/a\.go imports .* through the symbolic link apis/);
    });

    it('refuses a module that is replaced through a link', () => {
      const root = onDisk({
        ...shop,
        'go.mod': `${shop['go.mod']}\nreplace example.com/shop/api => ./linked\n`,
        'api/go.mod': 'module example.com/shop/api\n',
        'user/a.go': user('api'),
      });
      symlinkSync('api', join(root, 'linked'));
      assert.match(rename(root).stderr, /through the symbolic link linked/);
    });

    it('keeps the target of a link in place, and lists links that leave the root', () => {
      const root = onDisk(shop);
      symlinkSync(`../${CRD}`, join(root, 'hack/crd.yaml'));
      symlinkSync(onDisk({ 'a.yaml': 'kind: Kettle\n' }), join(root, 'samples'));
      const { status, stderr } = rename(root);
      assert.equal(status, 0);
      assert.match(readFileSync(join(root, 'hack/crd.yaml'), 'utf8'), /kind: Boiler/);
      assert.match(stderr, /searched:\n {2}samples\n/);
      assert.match(stderr, /still work:\n {2}hack\/crd\.yaml\n/);
    });
  });
});
