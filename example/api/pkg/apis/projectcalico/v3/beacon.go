package v3

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

const (
	KindBeacon     = "Beacon"
	KindBeaconList = "BeaconList"
)

// +genclient:nonNamespaced
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// BeaconList is a list of Beacon resources.
type BeaconList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty" protobuf:"bytes,1,opt,name=metadata"`

	Items []Beacon `json:"items" protobuf:"bytes,2,rep,name=items"`
}

// +genclient
// +genclient:nonNamespaced
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:resource:scope=Cluster,shortName={bcn}
// +kubebuilder:printcolumn:name="Host",type=string,JSONPath=`.spec.host`
// +kubebuilder:printcolumn:name="Protocol",type=string,JSONPath=`.spec.protocol`

// Beacon is an address that every node probes to check its connectivity.
type Beacon struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata" protobuf:"bytes,1,opt,name=metadata"`

	Spec BeaconSpec `json:"spec" protobuf:"bytes,2,opt,name=spec"`
}

// BeaconSpec says where to send probes, and how often.
type BeaconSpec struct {
	// Host is the DNS name or IPv4 address to probe.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	Host string `json:"host"`

	// Protocol is the protocol of the probes.
	// +optional
	// +kubebuilder:default=ICMP
	Protocol BeaconProtocol `json:"protocol,omitempty"`

	// IntervalSeconds is the time between two probes.
	// +optional
	// +kubebuilder:default=30
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=3600
	IntervalSeconds *int32 `json:"intervalSeconds,omitempty"`
}

// BeaconProtocol is a way of probing a host.
// +kubebuilder:validation:Enum=ICMP;HTTP;HTTPS
type BeaconProtocol string

const (
	BeaconProtocolICMP  BeaconProtocol = "ICMP"
	BeaconProtocolHTTP  BeaconProtocol = "HTTP"
	BeaconProtocolHTTPS BeaconProtocol = "HTTPS"
)

// NewBeacon returns an empty Beacon with its kind and API version set.
func NewBeacon() *Beacon {
	return &Beacon{
		TypeMeta: metav1.TypeMeta{
			Kind:       KindBeacon,
			APIVersion: GroupVersionCurrent,
		},
	}
}
