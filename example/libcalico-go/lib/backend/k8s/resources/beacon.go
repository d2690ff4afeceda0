package resources

import (
	"reflect"

	apiv3 "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/client-go/rest"
)

const (
	BeaconResourceName = "Beacons"
)

// NewBeaconClient returns the backend for Beacon resources.
func NewBeaconClient(r rest.Interface, group BackingAPIGroup) K8sResourceClient {
	return &customResourceClient{
		restClient:      r,
		resource:        BeaconResourceName,
		k8sResourceType: reflect.TypeFor[apiv3.Beacon](),
		k8sListType:     reflect.TypeFor[apiv3.BeaconList](),
		kind:            apiv3.KindBeacon,
		apiGroup:        group,
	}
}
