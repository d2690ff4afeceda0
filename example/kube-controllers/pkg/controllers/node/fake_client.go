// Package node holds the test double of the node controller.
package node

import "example.com/calico/libcalico-go/lib/clientv3"

// FakeCalicoClient satisfies clientv3.Interface for tests that never reach the datastore.
type FakeCalicoClient struct{}

var _ clientv3.Interface = (*FakeCalicoClient)(nil)

func (f *FakeCalicoClient) Beacons() clientv3.BeaconInterface {
	panic("not implemented")
}

func (f *FakeCalicoClient) RelayPolicies() clientv3.RelayPolicyInterface {
	panic("not implemented")
}

func (f *FakeCalicoClient) Harbors() clientv3.HarborInterface {
	panic("not implemented")
}
