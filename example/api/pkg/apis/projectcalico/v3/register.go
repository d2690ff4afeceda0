package v3

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const GroupName = "projectcalico.org"

var (
	SchemeGroupVersion = schema.GroupVersion{Group: GroupName, Version: "v3"}
	SchemeBuilder      = runtime.NewSchemeBuilder(addKnownTypes, addConversionFuncs)
	AddToScheme        = SchemeBuilder.AddToScheme

	// AllKnownTypes holds every Kind of the group, each with its List.
	AllKnownTypes = []runtime.Object{
		&Beacon{},
		&BeaconList{},
		&RelayPolicy{},
		&RelayPolicyList{},
		&Harbor{},
		&HarborList{},
	}
)

// Resource qualifies a plural with this group.
func Resource(resource string) schema.GroupResource {
	return schema.GroupResource{Group: GroupName, Resource: resource}
}

func addKnownTypes(s *runtime.Scheme) error {
	metav1.AddToGroupVersion(s, SchemeGroupVersion)
	s.AddKnownTypes(SchemeGroupVersion, AllKnownTypes...)
	return nil
}
