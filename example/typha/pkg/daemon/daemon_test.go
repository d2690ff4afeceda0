package daemon

import (
	"testing"

	"example.com/calico/libcalico-go/lib/clientv3"
)

func TestReadyNeedsAClient(t *testing.T) {
	d := &TyphaDaemon{}
	if d.Ready() {
		t.Error("ready without a client")
	}
	d.Client = &mockDatastore{}
	if !d.Ready() {
		t.Error("not ready with a client")
	}
}

type mockDatastore struct{}

var _ clientv3.Interface = (*mockDatastore)(nil)

func (b *mockDatastore) Beacons() clientv3.BeaconInterface {
	panic("not implemented")
}

func (b *mockDatastore) RelayPolicies() clientv3.RelayPolicyInterface {
	panic("not implemented")
}

func (b *mockDatastore) Harbors() clientv3.HarborInterface {
	panic("not implemented")
}
