// Fields, and the conventions that each breaks. The oracle tests put the same source to kube-api-linter.

/** The linters of kube-api-linter that each rule stands for. */
export const LINTERS = {
  'ambiguous-list-item': ['arrayofstruct'],
  'comment-start': ['commentstart'],
  'conditions-field': ['conditions'],
  'defaulted-field': ['defaults', 'defaultorrequired'],
  'duration-type': ['nodurations'],
  'field-name': ['nophase', 'notimestamp', 'noreferences'],
  'float-type': ['nofloats'],
  'inherited-marker': ['duplicatemarkers', 'uniquemarkers'],
  'integer-type': ['integers'],
  'json-name-case': ['jsontags'],
  'map-type': ['nomaps'],
  'missing-list-type': ['ssatags'],
  'nullable-field': ['nonullable'],
  'optional-field': ['optionalfields'],
  'preferred-marker': ['optionalorrequired', 'defaults'],
  'presence-marker': ['optionalorrequired'],
  'required-field': ['requiredfields'],
  'struct-presence': ['nonpointerstructs'],
};

const LIST = 'optional listType=atomic';
const CONDITIONS = { name: 'Conditions', json: 'conditions,omitempty' };

/** Markers (`v:` is `kubebuilder:validation:`), type, rules broken, and what differs from the usual field. */
export const CASES = [
  ['optional', '*string', ''],
  ['optional', '*string', 'comment-start', { comment: 'Value is set.' }],
  ['optional', '*string', 'comment-start', { comment: '' }],
  ['optional', '*string', 'json-name-case', { json: 'the_value,omitempty' }],
  ['optional', '*string', 'field-name', { name: 'DockPhase', json: 'dockPhase,omitempty' }],
  ['optional', '*string', 'field-name', { name: 'DockTimestamp', json: 'dockTimestamp,omitempty' }],
  ['optional', '*string', 'field-name', { name: 'DockReferences', json: 'dockReferences,omitempty' }],
  ['optional', '*string', '', { name: 'DockRef', json: 'dockRef,omitempty' }],
  ['optional', '*string', '', { name: 'Preference', json: 'preference,omitempty' }],
  ['', 'uint8', '', { json: '-' }],
  ['', '*string', 'presence-marker'],
  ['k8s:optional', '*string', 'presence-marker'],
  ['optional k8s:optional', '*string', ''],
  ['v:Optional', '*string', 'preferred-marker'],
  ['optional v:Optional', '*string', 'preferred-marker'],
  ['v:Required v:MinLength=1', 'string', 'preferred-marker'],
  ['optional', 'string', 'optional-field'],
  ['optional', '*string', 'optional-field', { json: 'value' }],
  ['optional', 'Loose', 'optional-field'],
  ['optional', '*Loose', ''],
  ['optional', 'metav1.Time', 'optional-field'],
  [LIST, '*[]string', 'optional-field'],
  ['required v:MinLength=1', 'string', ''],
  ['required v:MinLength=1', 'string', 'required-field', { json: 'value' }],
  ['required v:MinLength=1', '*string', 'required-field'],
  ['required v:MinLength=0', 'string', 'required-field'],
  ['required v:MinLength=0', '*string', ''],
  ['required v:Enum=A;B', 'string', ''],
  ['required', 'string', 'required-field'],
  ['required', 'bool', 'required-field'],
  ['required', '*bool', ''],
  ['required v:Minimum=1', 'int32', ''],
  ['required v:Minimum=-1 v:Maximum=1', 'int32', 'required-field'],
  ['required v:Maximum=-1', 'int32', ''],
  ['required', 'Strict', 'required-field'],
  ['required', 'Strict', '', { json: 'value,omitzero' }],
  ['required', '*Strict', 'required-field'],
  ['required', '*Loose', ''],
  ['required', 'Loose', 'required-field struct-presence'],
  ['optional', 'Strict', 'optional-field struct-presence'],
  ['required listType=atomic v:MinItems=1', '[]string', ''],
  ['required listType=atomic', '[]string', ''],
  ['optional default="a"', '*string', ''],
  ['optional kubebuilder:default=a', '*string', 'preferred-marker'],
  ['default="a"', '*string', 'defaulted-field presence-marker'],
  ['required default="a"', '*string', 'defaulted-field'],
  ['optional default="a"', '*string', 'defaulted-field optional-field', { json: 'value' }],
  ['optional', '*int', 'integer-type'],
  ['optional', '*uint32', 'integer-type'],
  ['optional', '*Small', 'integer-type'],
  ['optional', '*int64', ''],
  [LIST, '[]int16', 'integer-type'],
  ['optional', '[]byte', ''],
  ['optional', '*float64', 'float-type'],
  ['optional', '*metav1.Duration', 'duration-type'],
  ['optional', '*time.Duration', 'duration-type'],
  [LIST, '[]metav1.Duration', 'duration-type'],
  ['optional', 'map[string]string', ''],
  ['optional', 'map[string]Name', ''],
  ['optional', 'map[string]int32', 'map-type'],
  ['optional', 'map[string]Strict', 'map-type'],
  ['optional', '[]string', 'missing-list-type'],
  ['optional', 'Names', 'missing-list-type'],
  ['optional', 'Merged', ''],
  [LIST, '[]Strict', ''],
  [LIST, '[]Loose', 'ambiguous-list-item'],
  [LIST, '[]*Loose', 'ambiguous-list-item'],
  [LIST, '[]Either', ''],
  [LIST, '[]Inlining', ''],
  ['optional nullable', '*string', 'nullable-field'],
  ['optional v:MaxLength=63', '*Name', 'inherited-marker'],
  ['optional v:MaxLength=20', '*Name', 'inherited-marker'],
  ['optional v:MinLength=1', '*Name', ''],
  ['optional listType=map listMapKey=type', '[]metav1.Condition', '', CONDITIONS],
  [LIST, '[]metav1.Condition', 'conditions-field', CONDITIONS],
  [LIST, '[]string', 'conditions-field', CONDITIONS],
];

const PREAMBLE = `// +k8s:protobuf-gen=package
package v1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +kubebuilder:validation:MaxLength=63
type Name string

type Small uint16

type Names []string

// +listType=set
type Merged []string

type Loose struct {
	// note is free text.
	// +optional
	Note *string \`json:"note,omitempty"\`
}

type Strict struct {
	// name is unique.
	// +required
	// +kubebuilder:validation:MinLength=1
	Name string \`json:"name,omitempty"\`
}

// +kubebuilder:validation:ExactlyOneOf=left;right
type Either struct {
	// left is one side.
	// +optional
	Left *string \`json:"left,omitempty"\`

	// right is the other.
	// +optional
	Right *string \`json:"right,omitempty"\`
}

type Inlining struct {
	Strict \`json:",inline"\`
}
`;

function declarationOf([markers, type, , { name = 'Value', json = 'value,omitempty', comment } = {}], index) {
  const lines = [
    comment ?? `${json.split(',')[0]} is set.`,
    ...markers.split(' ').map((marker) => marker && `+${marker.replace(/^v:/, 'kubebuilder:validation:')}`),
  ];
  const comments = lines.filter(Boolean).map((line) => `\t// ${line}\n`);
  return `\ntype Case${index} struct {\n${comments.join('')}\t${name} ${type} \`json:"${json}"\`\n}\n`;
}

/** A built-in Kind, since one convention does not hold for CRDs. */
const KIND = `
// +genclient
type Holder struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata,omitempty"\`
${CASES.map((_, index) => `\n\tOf${index} Case${index} \`json:"of${index}"\`\n`).join('')}}
`;

export const SOURCE = PREAMBLE + KIND + CASES.map(declarationOf).join('');

/** The index of the case that a line of the source belongs to, or -1. */
export function caseAt(line) {
  return SOURCE.split('\n', line).filter((text) => text.startsWith('type Case')).length - 1;
}

export function titleOf([markers, type, , more = {}]) {
  return [markers, type, ...Object.values(more)].filter(Boolean).join(', ');
}
