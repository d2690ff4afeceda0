import assert from 'node:assert/strict';
import { summaryOf } from '../../../server/src/refactor/scaffold/summary.js';
import { summaryLines } from '../../../server/src/refactor/summary.js';
import { snapshotOf } from '../../support/analysis.js';
import { caseIn } from '../../support/cases.js';
import { gofmt, problemsIn, scaffolded } from '../../support/scaffold.js';
import { edited, example, layoutExample } from '../../support/workspace.js';

const lantern = (files, request) => scaffolded(files, { name: 'Lantern', ...request });
const leftBy = (result) => result.leftovers.map(({ message }) => message).join('\n');

describe('new does no harm', () => {
  it('looks only at the files that it changes, even if one is a patch of a generator', () => {
    const files = { ...example, 'felix/half.go': 'package felix\n\nfunc half( {\n' };
    const { paths } = scaffolded(files, { name: 'IPProxy' }).plan;
    assert.ok(paths.includes('api/patches/0001-informer-plurals.patch'));
    assert.ok(!paths.includes('felix/half.go'));
  });

  it('still formats after an expression that is too long for gofmt', () => {
    assert.throws(() => gofmt(`package p\n\nconst a = ${'"a" +\n'.repeat(5000)}"a"\n`), /too long/);
    assert.equal(gofmt('package  p\n'), 'package p\n');
  });

  it('tells client-gen that a Kind is cluster-scoped, even if its sibling does not', () => {
    const { after, leftovers } = lantern(caseIn('harm', 'new-cluster-kind-lacks-nonnamespaced'), { scope: 'Cluster' });
    assert.match(Object.values(after).join(), /\+genclient\n\/\/ \+genclient:nonNamespaced\n[^{]*type Lantern struct/);
    assert.deepEqual(
      problemsIn(snapshotOf(after)).filter(({ message }) => message.includes('Lantern')),
      [],
    );
    assert.deepEqual(leftovers, []);
  });

  it("leaves that marker off Calico's v1 type, where no sibling has it and no client is made", () => {
    const isV1 = (path) => path.includes('crd.projectcalico.org/v1/');
    const bare = Object.entries(example).map(([path, text]) => [
      path,
      isV1(path)
        ? text.replace(/\/\/ \+genclient.*\n/g, '').replace('// +k8s:deepcopy-gen:interfaces', '// +genclient\n$&')
        : text,
    ]);
    const { plan } = lantern(Object.fromEntries(bare), { scope: 'Cluster' });
    const [, text] = [...plan.created].find(([path]) => isV1(path));
    assert.deepEqual(text.match(/\+genclient.*/g), ['+genclient']);
  });

  it('says where a controller has to be set up, if that is not in main', () => {
    const files = caseIn('harm', 'new-controller-not-set-up');
    const leftIn = (more) => leftBy(lantern({ ...files, ...more }, { optional: ['controller'] }));
    assert.match(leftIn({}), /LanternReconciler is not set up.*internal\/run\/run\.go:14/);
    const two = 'package server\n\nfunc run() {\n\ta.SetupWithManager(m)\n\tb.SetupWithManager(m)\n}\n';
    assert.match(leftIn({ 'server/run.go': two }), /at server\/run\.go:4/);
  });

  it('names the internal type that is to be written in a distant package', () => {
    const files = caseIn('harm', 'new-skips-table-registration');
    const [, module] = /^module (\S+)/m.exec(files['go.mod']);
    const internal = {
      'internal/shop/types.go': 'package shop\n\ntype Urn struct{}\n',
      'internal/shop/v1/doc.go': `// +k8s:conversion-gen=${module}/internal/shop\n// +k8s:conversion-gen-external-types=${module}/pkg/apis/shop/v1\npackage v1\n`,
    };
    assert.match(leftBy(lantern({ ...files, ...internal })), /^Internal type: .* internal\/shop\. Declare Lantern/);
  });

  it('says that a new package is in no scheme', () => {
    const result = lantern(caseIn('harm', 'new-controller-not-set-up'), { version: 'v2' });
    assert.match(leftBy(result), /api\/v2 is a new package\. Call its AddToScheme/);
  });

  it('registers the Kind in a table of registrations', () => {
    const { after, leftovers } = lantern(caseIn('harm', 'new-skips-table-registration'));
    assert.match(
      after['pkg/apis/shop/v1/register.go'],
      /&UrnList\{\}\},\n\t"Lantern": \{&Lantern\{\}, &LanternList\{\}\},\n\}/,
    );
    assert.deepEqual(leftovers, []);
  });

  it('says, right after the next step, that a table whose entries differ is left to the user', () => {
    const files = edited(caseIn('harm', 'new-skips-table-registration'), [
      'register.go',
      /(?<=List\{\})(?=\},)/g,
      (_, at) => `, "${at}"`,
    ]);
    const [, next, heading, left] = summaryLines(summaryOf(lantern(files)));
    assert.match(next, /^Next, /);
    assert.equal(heading, 'Left for you to write:');
    assert.match(left, /Lantern is not registered.*pkg\/apis\/shop\/v1\/register\.go:18/);
  });

  it('names hand-written code that lists every other Kind, and no other code', () => {
    const using = (body) => `package cache\n\nimport v1 "example.com/shop/pkg/apis/shop/v1"\n\n${body}\n`;
    const list = using('var watched = []any{\n\t&v1.Kettle{},\n\t&v1.Urn{},\n}');
    const { leftovers } = lantern({
      ...caseIn('harm', 'new-skips-table-registration'),
      'cache/all.go': list,
      'cache/all_test.go': list,
      'cache/generated.go': `// Code generated by a tool. DO NOT EDIT.\n\n${list}`,
      'cache/use.go': using('func pour(k *v1.Kettle) *v1.Urn {\n\t_ = v1.Kettle{}\n\treturn &v1.Urn{}\n}'),
      'cache/unrelated.go': 'package cache\n\nvar words = []string{\n\t"Kettle",\n\t"Urn",\n}\n',
    });
    assert.equal(
      leftBy({ leftovers }),
      'cache/all.go:6: 2 of the 2 other Kinds have a line like this, and Lantern has none.',
    );
  });

  it('has DeepCopyObject generated where the other Kinds write theirs by hand', () => {
    const method = (name) => `\nfunc (o *${name}) DeepCopyObject() any { return o }\n`;
    const files = edited(
      caseIn('harm', 'new-controller-not-set-up'),
      ['types.go', /\/\/ \+kubebuilder:object:root=true\n\n/g, ''],
      ['types.go', /$/, method('Kettle') + method('KettleList')],
    );
    const { after } = lantern(files);
    assert.equal(
      Object.values(after)
        .join()
        .match(/deepcopy-gen:interfaces[^{]*type Lantern(List)? struct/g).length,
      2,
    );
  });

  it('gives the Kind a Register call of its own where each Kind has one', () => {
    const { after } = lantern(caseIn('harm', 'new-controller-not-set-up'));
    assert.match(
      after['api/v1/groupversion_info.go'],
      /\n\tSchemeBuilder\.Register\(&Lantern\{\}, &LanternList\{\}\)\n/,
    );
  });

  it('names only a command that the repository has', () => {
    const files = caseIn('harm', 'new-skips-table-registration');
    assert.match(summaryOf(lantern(files)).next[0], /run the code generators/);
    assert.match(summaryOf(lantern({ ...files, Makefile: 'codegen: tools\n' })).next[0], /run `make codegen`\./);
    const included = {
      Makefile: '-include make/a.mk\n',
      'make/a.mk': 'include make/b.mk\n',
      'make/b.mk': 'codegen:\n',
    };
    assert.match(summaryOf(lantern({ ...files, ...included })).next[0], /run `make codegen`\./);
  });

  it('passes over a test double when it chooses the group', () => {
    const files = caseIn('harm', 'new-controller-not-set-up');
    const doubles = Object.entries(files).flatMap(([path, text]) =>
      path.startsWith('api/') ? [[`test/${path}`, text.replaceAll('shop.example', 'fake.example')]] : [],
    );
    assert.equal(lantern({ ...files, ...Object.fromEntries(doubles) }).kind.group, 'shop.example.com');
  });

  it('reports what check finds in the code that it copied, and not in the code that was there', () => {
    const files = edited(caseIn('harm', 'new-controller-not-set-up'), ['types.go', 'json:"spec,', 'json: "spec,']);
    const { leftovers } = lantern(files);
    assert.deepEqual(
      leftovers.map(({ file, span }) => file.text.lastIndexOf('type Lantern struct', span.start) >= 0),
      [true],
    );
  });

  for (const ending of ['PROJECT', 'crd/kustomization.yaml', 'v1/groupversion_info.go']) {
    it(`refuses while ${ending} has a merge conflict`, () => {
      const files = layoutExample('kubebuilder');
      const path = Object.keys(files).find((each) => each.endsWith(ending));
      const conflicted = { ...files, [path]: `${files[path]}<<<<<<< ours\n=======\n>>>>>>> theirs\n` };
      assert.throws(() => lantern(conflicted), /has a merge conflict marker/);
    });
  }

  it('says what code it expected, and where', () => {
    const { after } = lantern(example, { status: true });
    assert.ok(Object.keys(after).some((path) => path.endsWith('lantern/storage.go')));
    const renamed = Object.entries(example).map(([path, text]) => [
      path,
      path.endsWith('/storage.go') ? text.replace(/\bstore\b/g, 'kept') : text,
    ]);
    const result = lantern(Object.fromEntries(renamed), { status: true, scope: 'Namespaced' });
    assert.match(leftBy(result), /expected `store :=` in NewREST at \S+storage\.go:\d+/);
  });
});
