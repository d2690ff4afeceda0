// Package scheme lets a client decode crd.projectcalico.org/v1 objects.
package scheme

import (
	apiv3 "example.com/api/pkg/apis/projectcalico/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// BuilderCRDv1 registers the v3 Go types under the crd.projectcalico.org/v1 name.
func BuilderCRDv1() *runtime.SchemeBuilder {
	return &runtime.SchemeBuilder{func(scheme *runtime.Scheme) error {
		gv := schema.GroupVersion{Group: "crd.projectcalico.org", Version: "v1"}
		metav1.AddToGroupVersion(scheme, gv)
		scheme.AddKnownTypes(
			gv,
			&apiv3.Beacon{},
			&apiv3.BeaconList{},
			&apiv3.RelayPolicy{},
			&apiv3.RelayPolicyList{},
			&apiv3.Harbor{},
			&apiv3.HarborList{},
		)
		return nil
	}}
}
