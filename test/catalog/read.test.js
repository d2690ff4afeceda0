import assert from 'node:assert/strict';
import { readMarker } from '../../server/src/catalog/read.js';
import { jsonOf } from '../../server/src/syntax/markers/values.js';

const OFFSET = 40;
const V = 'kubebuilder:validation:';

/** The parts of a marker that the tables below speak of. */
function describeMarker(text, target, controllerGen = 'v0.18.0') {
  const marker = readMarker(text, OFFSET, { target, controllerGen });
  return {
    name: text.slice(marker.nameSpan.start - OFFSET, marker.nameSpan.end - OFFSET),
    known: marker.definition !== undefined,
    ignored: marker.ignored,
    readBy: marker.readBy,
    resembles: marker.resembles?.name,
    foreign: marker.foreign,
    takenFor: marker.takenFor?.name,
    nested: marker.nested?.name,
    reference: marker.reference?.value,
    value: marker.value && jsonOf(marker.value),
    args: Object.fromEntries([...marker.args].map(([name, { value }]) => [name, jsonOf(value)])),
    errors: marker.errors.map(({ reason }) => reason),
  };
}

const TABLES = {
  'finds a marker as its generator does': [
    [`+${V}Minimum:=1`, 'field', { name: `${V}Minimum`, value: 1, readBy: ['crd'] }],
    [`+${V}items:MaxLength=3`, 'field', { name: `${V}items:MaxLength`, value: 3 }],
    ['+kubebuilder:resource:path=a,path=b', 'type', { name: 'kubebuilder:resource', args: { path: 'b' } }],
    ['+groupName', 'package', { known: true, value: undefined }],
    ['+protobuf.options.(a.b)=false', 'type', { name: 'protobuf.options', value: 'false' }],
    ['+k8s:validation:cel[0]:rule="true"', 'field', { name: 'k8s:validation:cel' }],
    ['+k8s:validation-gen-nolint // why', 'package', { known: true }],
    ['+resource:path=widgets', 'type', { known: true, readBy: [], value: 'widgets' }],
    ['+calico-lsp:ignore=a, b', 'field', { value: ['a', 'b'] }],
    ['+calico-lsp:ignore', 'field', { errors: ['missing-value'] }],
  ],
  'says what an unknown one is like': [
    [`+${V}maxLength=3`, 'field', { name: `${V}maxLength`, known: false, resembles: undefined, foreign: false }],
    [`+${V}Minimum:1`, 'field', { known: false, resembles: `${V}Minimum` }],
    [`+${V}Minimum =1`, 'field', { known: false, resembles: `${V}Minimum` }],
    ['+optional // why', 'field', { known: false, resembles: 'optional' }],
    ['+optionally', 'field', { known: false, resembles: undefined }],
    ['+kubebuilder:resource:sco', 'type', { known: false, resembles: 'kubebuilder:resource' }],
    ['+kubebuilder:scaffold:imports', 'package', { known: false, foreign: true }],
    ['+build !windows', 'package', { foreign: true }],
    ['+', 'field', { name: '', known: false }],
  ],
  'says why one is skipped': [
    [`+${V}Required`, 'type', { ignored: 'wrong-target', readBy: [] }],
    ['+kubebuilder:resource:scope=Cluster', 'field', { ignored: 'wrong-target', args: { scope: 'Cluster' } }],
    ['+genclient', 'field', { ignored: 'wrong-target', readBy: [] }],
    [`+${V}ExactlyOneOf=a;b`, 'type', { ignored: 'too-new', value: ['a', 'b'] }],
    [`+${V}ExactlyOneOf=a;b`, 'type', { ignored: undefined }, 'v0.19.0'],
    ['+kubebuilder:title=A', 'type', { ignored: 'too-new' }],
    ['+kubebuilder:title=A', 'field', { ignored: undefined }],
    ['+k8s:deepcopy-gen:interfaces=a.B', 'package', { ignored: 'wrong-target', takenFor: 'k8s:deepcopy-gen' }],
  ],
  'follows the pinned version': [
    ['+kubebuilder:rbac:verbs=get,roleName=a', 'package', { errors: ['argument-too-new'] }],
    ['+kubebuilder:rbac:verbs=get,roleName=a', 'package', {}, 'v0.21.0'],
    [`+${V}Minimum= -1`, 'field', { errors: ['bad-number'] }, 'v0.22.0'],
    [`+${V}Minimum= -1`, 'field', { value: -1 }, 'v0.23.0'],
    ['+kubebuilder:default=10s', 'field', { value: '10s' }, 'main'],
    ['+groupName=', 'package', { errors: ['missing-value'] }, 'v0.15.0'],
    ['+k8s:enum', 'field', { errors: ['refused'] }, 'v0.21.0'],
  ],
  'tells who reads a shared name': [
    ['+optional', 'field', { readBy: ['crd', 'openapi-gen'] }],
    ['+listType:=set', 'field', { readBy: ['crd'] }],
    ['+default=ref(Low)', 'field', { reference: 'Low', value: undefined }],
    ['+default=1', 'type', { ignored: 'wrong-target', readBy: ['openapi-gen', 'defaulter-gen'], value: 1 }],
    ['+k8s:maxItems=3 # why', 'field', { ignored: 'too-new', readBy: ['validation-gen'], value: 3 }],
    ['+k8s:maxItems=3 # why', 'field', { readBy: ['crd', 'validation-gen'], value: 3 }, 'v0.23.0'],
    ['+k8s:optional # why', 'field', { ignored: 'trailing-text', readBy: ['validation-gen'] }, 'v0.23.0'],
  ],
  "makes the checks of gengo's generators": [
    ['+genclient=true', 'type', { errors: ['unexpected-value'] }],
    ['+nonNamespaced=true', 'type', { errors: ['unexpected-value'] }],
    ['+genclient:nonNamespaced  (cluster only)', 'type', { known: false, errors: ['refused'] }],
    ['+genclient:onlyVerbs=get, list', 'type', { value: ['get', ' list'] }],
    ['+genclient:method=Do,verb=get, result=B', 'type', { value: 'Do', args: { verb: 'get', result: 'B' } }],
    ['+genclient:method=Do', 'type', { errors: ['missing-argument'] }],
    ['+genclient:method=Do,verb=get,input=A', 'type', { errors: ['refused'] }],
    ['+k8s:client-gen=false', 'package', { value: false }],
    ['+k8s:maxLength=a', 'field', { errors: ['wrong-type'] }],
    ['+k8s:beta(since: "1.36")=+k8s:minimum=1', 'field', { args: { since: '1.36' }, nested: 'k8s:minimum' }],
    ['+k8s:eachVal=+k8s:minimum', 'field', { errors: ['missing-value'] }],
    ['+k8s:eachVal=a', 'field', { errors: ['wrong-type'] }],
  ],
};

describe('readMarker', () => {
  for (const [title, rows] of Object.entries(TABLES)) {
    describe(title, () => {
      for (const [text, target, expected, version] of rows) {
        it(`${text} on a ${target} ${version ?? ''}`, () => {
          const actual = describeMarker(text, target, version);
          assert.deepEqual(actual, { ...actual, errors: [], ...expected });
        });
      }
    });
  }
});
