package calico

import "example.com/calico/apiserver/pkg/registry/generic/registry"

// NewStorage returns the storage of the resource that opts names.
func NewStorage(opts Options) (registry.DryRunnableStorage, registry.DestroyFunc) {
	switch opts.RESTOptions.ResourcePrefix {
	case "projectcalico.org/beacons":
		return NewBeaconStorage(opts)
	case "projectcalico.org/relaypolicies":
		return NewRelayPolicyStorage(opts)
	case "projectcalico.org/harbors":
		return NewHarborStorage(opts)
	case "projectcalico.org/harbors/status":
		return NewHarborStatusStorage(opts)
	default:
		panic("no storage for " + opts.RESTOptions.ResourcePrefix)
	}
}
