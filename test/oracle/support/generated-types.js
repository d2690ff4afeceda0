import { awkwardText } from '../../support/awkward-text.js';

const V = '+kubebuilder:validation:';

/** Each Go type that needs no declaration, with the class of markers that suit it. */
const LEAVES = [
  ['string', 'string'],
  ['*string', 'string'],
  ['int', 'integer'],
  ['*int32', 'integer'],
  ['uint64', 'integer'],
  ['float64', 'number'],
  ...['bool', '[]byte', 'metav1.Time', '*metav1.Duration', 'intstr.IntOrString', 'resource.Quantity'].map((type) => [
    type,
  ]),
  ...['runtime.RawExtension', 'metav1.Condition', '*metav1.LabelSelector', 'metav1.OwnerReference'].map((type) => [
    type,
  ]),
];

/** A package of Kinds made of random types, markers and comments, all of which controller-gen accepts. */
export function generatedTypes(random, kindCount) {
  const declarations = [];
  const named = [];
  let serial = 0;
  const quoted = () => JSON.stringify(awkwardText(random));
  const rule = () => `${V}XValidation:rule="self == oldSelf || ${serial++} > 0",message=${quoted()}`;
  const MARKERS = {
    string: () => [
      `${V}MaxLength=${random.below(300)}`,
      `${V}Pattern=\`^[a-z]{1,${1 + random.below(9)}}: #x$\``,
      `${V}Enum=On;"yes";"1.5";${quoted()}`,
      `${V}Format=hostname`,
      `+kubebuilder:default=${quoted()}`,
    ],
    integer: () => [
      `${V}Minimum=${random.below(3) - 1}`,
      `${V}Maximum=4294967295`,
      `${V}ExclusiveMinimum=${random.chance(0.5)}`,
    ],
    number: () => [`${V}Minimum=0.00001`, `${V}Maximum=1234567.5`, `${V}MultipleOf=0.5`],
    list: () => [`${V}MinItems=0`, `${V}MaxItems=${random.below(50)}`, '+listType=atomic'],
    map: () => [`${V}MaxProperties=${random.below(9)}`, '+mapType=atomic'],
    struct: () => ['+structType=atomic', '+kubebuilder:pruning:PreserveUnknownFields', `${V}MinProperties=1`],
  };
  const comment = (markers, indent) => {
    const lines = random.several(0, 4, () =>
      random.pick([awkwardText(random), awkwardText(random), '', 'TODO: later', '  indented']),
    );
    return [...lines, ...markers].map((line) => `${indent}// ${line}\n`).join('');
  };
  const markersFor = (type, isField) =>
    [
      ...(MARKERS[type]?.() ?? []),
      rule(),
      ...(isField ? ['+nullable', random.pick(['+optional', '+required'])] : []),
    ].filter((marker) => random.chance(0.3) && (isField || !marker.includes('default=')));

  function declare(definition, type) {
    const name = `Type${serial++}`;
    declarations.push(`${comment(markersFor(type, false), '')}type ${name} ${definition}\n`);
    named.push(name);
    return name;
  }

  function expression(depth) {
    const choice = depth > 2 ? 0 : random.below(9);
    if (choice === 3) return [`[]${expression(depth + 1)[0]}`, 'list'];
    if (choice === 4) return [`map[string]${expression(depth + 1)[0]}`, 'map'];
    if (choice === 5) return [struct(depth + 1)];
    if (choice === 6 && named.length > 0) return [random.pick(named)];
    if (choice < 7) return random.pick(LEAVES);
    const [definition, type] = random.pick([LEAVES[0], LEAVES[2], ['[]string', 'list']]);
    return [declare(definition, type)];
  }

  function struct(depth) {
    const fields = random.several(1, 5, () => {
      if (depth < 2 && random.chance(0.15)) return `\t${struct(depth + 1)} \`json:",inline"\`\n`;
      const [text, type] = expression(depth);
      const name = `${random.pick(['a', 'B', 'a_', 'ipv', 'x0'])}${serial++}`;
      const tag = `\`json:"${name}${random.pick(['', ',omitempty', ',omitzero'])}"\``;
      return `${comment(markersFor(type, true), '\t')}\tField${serial++} ${text} ${tag}\n`;
    });
    return declare(`struct {\n${fields.join('')}}`, 'struct');
  }

  const kinds = Array.from({ length: kindCount }, (_, index) => {
    const markers = [
      '+kubebuilder:subresource:status',
      `+kubebuilder:resource:scope=Cluster,shortName=k${index};kk,categories=all`,
      `+kubebuilder:printcolumn:name="On",type=string,JSONPath=\`.spec.a\`,priority=${random.below(2)},description=${quoted()}`,
      '+kubebuilder:subresource:scale:specpath=.spec.a,statuspath=.status.a',
      `+kubebuilder:deprecatedversion:warning=${quoted()}`,
      '+kubebuilder:metadata:labels="a=b",annotations="c=d=e"',
      '+kubebuilder:selectablefield:JSONPath=".spec.a"',
      rule(),
    ].filter(() => random.chance(0.4));
    const inline = random.chance(0.3) ? `\t${struct(1)} \`json:",inline"\`\n` : '';
    return `${comment(markers, '')}type Kind${index}Thing struct {
\tmetav1.TypeMeta \`json:",inline"\`
\tmetav1.ObjectMeta \`json:"metadata,omitempty"\`
${inline}\tSpec ${struct(0)} \`json:"spec"\`
}\n`;
  });

  return `// +groupName=example.com
package v1

import (
\t"k8s.io/apimachinery/pkg/api/resource"
\tmetav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
\t"k8s.io/apimachinery/pkg/runtime"
\t"k8s.io/apimachinery/pkg/util/intstr"
)

${[...kinds, ...declarations].join('\n')}`;
}
