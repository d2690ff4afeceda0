package v3

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

const (
	KindHarbor     = "Harbor"
	KindHarborList = "HarborList"
)

// +genclient:nonNamespaced
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// HarborList is a list of Harbor resources.
type HarborList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty" protobuf:"bytes,1,opt,name=metadata"`

	Items []Harbor `json:"items" protobuf:"bytes,2,rep,name=items"`
}

// +genclient
// +genclient:nonNamespaced
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="CIDR",type=string,JSONPath=`.spec.cidr`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`

// Harbor is a pool of gateways through which traffic leaves the cluster.
type Harbor struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata" protobuf:"bytes,1,opt,name=metadata"`

	Spec HarborSpec `json:"spec" protobuf:"bytes,2,opt,name=spec"`

	// +optional
	Status HarborStatus `json:"status,omitempty" protobuf:"bytes,3,opt,name=status"`
}

// HarborSpec gives the addresses and the size of the pool.
type HarborSpec struct {
	// CIDR is the range that the gateways take their addresses from.
	// +kubebuilder:validation:Format=cidr
	// +kubebuilder:validation:MaxLength=49
	CIDR string `json:"cidr"`

	// Gateways is the number of gateways to run.
	// +optional
	// +kubebuilder:default=2
	// +kubebuilder:validation:Minimum=1
	Gateways *int32 `json:"gateways,omitempty"`
}

// HarborStatus is what the controller last saw of the pool.
type HarborStatus struct {
	// Conditions holds the latest observation of each type.
	// +optional
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=8
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// NewHarbor returns an empty Harbor with its kind and API version set.
func NewHarbor() *Harbor {
	return &Harbor{
		TypeMeta: metav1.TypeMeta{
			Kind:       KindHarbor,
			APIVersion: GroupVersionCurrent,
		},
	}
}
