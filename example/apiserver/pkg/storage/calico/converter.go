package calico

import (
	v3 "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/apimachinery/pkg/runtime"
)

// convertToAAPI returns the served form of a watched object, or nil for a type it does not know.
func convertToAAPI(libcalicoObject runtime.Object) runtime.Object {
	switch obj := libcalicoObject.(type) {
	case *v3.Beacon:
		aapi := &v3.Beacon{}
		BeaconConverter{}.convertToAAPI(obj, aapi)
		return aapi
	case *v3.RelayPolicy:
		aapi := &v3.RelayPolicy{}
		RelayPolicyConverter{}.convertToAAPI(obj, aapi)
		return aapi
	case *v3.Harbor:
		aapi := &v3.Harbor{}
		HarborConverter{}.convertToAAPI(obj, aapi)
		return aapi
	default:
		return nil
	}
}
