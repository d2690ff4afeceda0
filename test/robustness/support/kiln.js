import { goFile } from '../../support/workspace.js';

/** A lone Kind with the given fields in its Spec, and more declarations after it. */
export function kiln(fields, declarations = '') {
  return goFile(`// +kubebuilder:object:root=true
type Kiln struct {
\tmetav1.TypeMeta \`json:",inline"\`
\tmetav1.ObjectMeta \`json:"metadata"\`
\tSpec Spec \`json:"spec"\`
}

type Spec struct {
${fields}
}

${declarations}`);
}

export function markedField(marker, type = 'string') {
  return `\t// +${marker}\n\tHeat ${type} \`json:"heat"\``;
}

/** One finding, an unknown-marker, which has a fix. */
export const MISSPELT = kiln(markedField('kubebuilder:validation:MaxLenght=5'));

export const KILN_RESOURCE = 'apiVersion: example.com/v1\nkind: Kiln\nmetadata: {name: a}\n';
