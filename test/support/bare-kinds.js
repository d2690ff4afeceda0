const bareKind = (name) => `
// +genclient
// +genclient:nonNamespaced
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:resource:scope=Cluster

type ${name} struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata"\`
	Spec              ${name}Spec \`json:"spec"\`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

type ${name}List struct {
	metav1.TypeMeta \`json:",inline"\`
	metav1.ListMeta \`json:"metadata"\`
	Items           []${name} \`json:"items"\`
}

type ${name}Spec struct{}
`;

/** A Go file with Kinds that no layer knows. */
export function bareKinds(packageName, names) {
  return `package ${packageName}\n\nimport metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"\n${names.map(bareKind).join('')}`;
}
