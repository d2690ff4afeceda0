// Other ways in which a maintainer may write a registration that is right.
import assert from 'node:assert/strict';
import { findingsIn } from '../support/analysis.js';
import { edited, example } from '../support/workspace.js';

const REGISTER = 'v3/register.go';
const HELPER = Object.keys(example).find((path) => path.includes('lib/namespace/'));
const SYNCER = 'felixsyncerv1.go';
const ROLE = 'manifests/calicoctl.yaml';
const ENTRY = 'watchersyncer.ResourceType{ListInterface: model.ResourceListOptions{Kind: kind}}';
const PLAIN_ENTRY = /\t\t\{\n.*KindRelayPolicy\},\n\t\t\},\n/;

/** The edits that write a Kind's registration, given its name. */
const FORMS = {
  'a type that is appended to the known ones': (name) => [
    [REGISTER, '\t\t&RelayPolicy{},\n', ''],
    [REGISTER, /$/, `\nfunc init() {\n\tAllKnownTypes = append(AllKnownTypes, &${name}{})\n}\n`],
  ],
  'a constructor among the known types': (name) => [[REGISTER, '&RelayPolicy{}', `New${name}()`]],
  'a set of namespaced Kinds': (name) => [
    [HELPER, /\tswitch[^]*/, `\treturn all[kind]\n}\n\nvar all = map[string]bool{apiv3.Kind${name}: true}\n`],
  ],
  'a list of namespaced Kinds': (name) => [
    [HELPER, /\tswitch[^]*/, `\treturn slices.Contains([]string{apiv3.Kind${name}}, kind)\n}\n`],
  ],
  'syncer entries that a loop makes': (name) => [
    [SYNCER, PLAIN_ENTRY, ''],
    [
      SYNCER,
      '\treturn',
      `\tfor _, kind := range []string{apiv3.Kind${name}} {\n\t\tresourceTypes = append(resourceTypes, ${ENTRY})\n\t}\n$&`,
    ],
  ],
  'syncer entries that a helper makes': (name) => [
    [SYNCER, PLAIN_ENTRY, `\t\tplain(apiv3.Kind${name}),\n`],
    [SYNCER, /$/, `\nfunc plain(kind string) watchersyncer.ResourceType {\n\treturn ${ENTRY}\n}\n`],
  ],
  'an RBAC rule that merges another': (name) => [
    [ROLE, '      - relaypolicies\n', ''],
    [ROLE, '  - apiGroups', '  - &rule\n    apiGroups'],
    [ROLE, '      - delete\n', `$&  - <<: *rule\n    resources: [${name.replace('RelayPolicy', 'relaypolicies')}]\n`],
  ],
};

describe('a registration', () => {
  for (const [form, editsFor] of Object.entries(FORMS)) {
    it(`is found, and missed, in ${form}`, () => {
      const kindsReported = (name) => findingsIn(edited(example, ...editsFor(name))).flatMap(({ kind }) => kind ?? []);
      assert.deepEqual(kindsReported('RelayPolicy'), []);
      assert.deepEqual(kindsReported('Unrelated'), ['RelayPolicy']);
    });
  }
});
