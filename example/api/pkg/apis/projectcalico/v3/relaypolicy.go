package v3

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

const (
	KindRelayPolicy     = "RelayPolicy"
	KindRelayPolicyList = "RelayPolicyList"
)

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// RelayPolicyList is a list of RelayPolicy resources.
type RelayPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty" protobuf:"bytes,1,opt,name=metadata"`

	Items []RelayPolicy `json:"items" protobuf:"bytes,2,rep,name=items"`
}

// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:resource:scope=Namespaced
// +kubebuilder:selectablefield:JSONPath=`.spec.action`
// +kubebuilder:printcolumn:name="Action",type=string,JSONPath=`.spec.action`

// RelayPolicy decides what happens to traffic that leaves the pods of its namespace.
type RelayPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata" protobuf:"bytes,1,opt,name=metadata"`

	Spec RelayPolicySpec `json:"spec" protobuf:"bytes,2,opt,name=spec"`
}

// RelayPolicySpec selects traffic and gives the action to take on it.
// +kubebuilder:validation:XValidation:rule="self.action != 'Forward' || has(self.via)",message="via is required when action is Forward"
type RelayPolicySpec struct {
	// Selector picks the pods by label. An empty selector picks them all.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	Selector string `json:"selector,omitempty"`

	// Action is what to do with the selected traffic.
	Action RelayAction `json:"action"`

	// Via names the gateway pool that forwarded traffic goes through.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Via string `json:"via,omitempty"`

	// Ports limits the policy to these destination ports.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:Minimum=1
	// +kubebuilder:validation:items:Maximum=65535
	Ports []int32 `json:"ports,omitempty"`
}

// RelayAction is the fate of a packet.
// +kubebuilder:validation:Enum=Forward;Bypass;Drop
type RelayAction string

const (
	RelayActionForward RelayAction = "Forward"
	RelayActionBypass  RelayAction = "Bypass"
	RelayActionDrop    RelayAction = "Drop"
)

// NewRelayPolicy returns an empty RelayPolicy with its kind and API version set.
func NewRelayPolicy() *RelayPolicy {
	return &RelayPolicy{
		TypeMeta: metav1.TypeMeta{
			Kind:       KindRelayPolicy,
			APIVersion: GroupVersionCurrent,
		},
	}
}
