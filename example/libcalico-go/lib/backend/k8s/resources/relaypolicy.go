package resources

import (
	"reflect"

	apiv3 "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/client-go/rest"
)

const (
	RelayPolicyResourceName = "RelayPolicies"
)

// NewRelayPolicyClient returns the backend for RelayPolicy resources.
func NewRelayPolicyClient(r rest.Interface, group BackingAPIGroup) K8sResourceClient {
	return &customResourceClient{
		restClient:      r,
		resource:        RelayPolicyResourceName,
		k8sResourceType: reflect.TypeFor[apiv3.RelayPolicy](),
		k8sListType:     reflect.TypeFor[apiv3.RelayPolicyList](),
		kind:            apiv3.KindRelayPolicy,
		namespaced:      true,
		apiGroup:        group,
	}
}
