package clientv3

import bapi "example.com/calico/libcalico-go/lib/backend/api"

type client struct {
	resources resources
}

// New returns a typed client on the given backend.
func New(backend bapi.Client) Interface {
	return client{resources: resources{backend}}
}

// Backend returns the backend that the client was made with.
func (c client) Backend() bapi.Client {
	return c.resources.backend
}

// Beacons returns the client for Beacon resources.
func (c client) Beacons() BeaconInterface {
	return beacons{client: c}
}

// RelayPolicies returns the client for RelayPolicy resources.
func (c client) RelayPolicies() RelayPolicyInterface {
	return relayPolicies{client: c}
}

// Harbors returns the client for Harbor resources.
func (c client) Harbors() HarborInterface {
	return harbors{client: c}
}
