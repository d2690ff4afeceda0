// Package migration moves data from the crd.projectcalico.org CRDs to the projectcalico.org ones.
package migration

import (
	apiv3 "example.com/api/pkg/apis/projectcalico/v3"

	"example.com/calico/kube-controllers/pkg/controllers/migration/migrators"
	"example.com/calico/libcalico-go/lib/backend/api"
)

const (
	OrderNetworkInfra = 10
	OrderPolicy       = 20
)

// NewMigrators returns a migrator for every Kind that has a CRD in both groups.
func NewMigrators(bc, rt api.Client) []migrators.ResourceMigrator {
	return []migrators.ResourceMigrator{
		migrators.New[apiv3.Beacon, apiv3.BeaconList](apiv3.KindBeacon, OrderNetworkInfra, bc, rt),
		migrators.New[apiv3.RelayPolicy, apiv3.RelayPolicyList](apiv3.KindRelayPolicy, OrderPolicy, bc, rt),
		migrators.New[apiv3.Harbor, apiv3.HarborList](apiv3.KindHarbor, OrderNetworkInfra, bc, rt),
	}
}
