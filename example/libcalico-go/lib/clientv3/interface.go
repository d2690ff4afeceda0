// Package clientv3 is the typed client that the components share.
package clientv3

// Interface gives access to every Kind.
type Interface interface {
	BeaconsClient
	RelayPoliciesClient
	HarborsClient
}

type BeaconsClient interface {
	// Beacons returns the client for Beacon resources.
	Beacons() BeaconInterface
}

type RelayPoliciesClient interface {
	// RelayPolicies returns the client for RelayPolicy resources.
	RelayPolicies() RelayPolicyInterface
}

type HarborsClient interface {
	// Harbors returns the client for Harbor resources.
	Harbors() HarborInterface
}
