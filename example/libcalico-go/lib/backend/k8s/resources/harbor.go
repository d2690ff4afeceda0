package resources

import (
	"reflect"

	apiv3 "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/client-go/rest"
)

const (
	HarborResourceName = "Harbors"
)

// NewHarborClient returns the backend for Harbor resources.
func NewHarborClient(r rest.Interface, group BackingAPIGroup) K8sResourceClient {
	return &customResourceClient{
		restClient:      r,
		resource:        HarborResourceName,
		k8sResourceType: reflect.TypeFor[apiv3.Harbor](),
		k8sListType:     reflect.TypeFor[apiv3.HarborList](),
		kind:            apiv3.KindHarbor,
		apiGroup:        group,
	}
}
