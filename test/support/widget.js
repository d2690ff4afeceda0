import { goFile } from './workspace.js';

/** A Go file with one Kind, whose Spec has these lines. */
export function widgetWith(fields, markers = '') {
  return goFile(`// +kubebuilder:object:root=true
type Widget struct {
\tmetav1.TypeMeta \`json:",inline"\`
\tmetav1.ObjectMeta \`json:"metadata,omitempty"\`
\tSpec WidgetSpec \`json:"spec"\`
}

${markers}type WidgetSpec struct {
${fields}}`);
}

/** The same, with a field for each letter. */
export function widgetOf(letters, markers = '') {
  const fields = [...letters].map((name) => `\t${name.toUpperCase()} int \`json:"${name},omitempty"\`\n`);
  return widgetWith(fields.join(''), markers);
}
