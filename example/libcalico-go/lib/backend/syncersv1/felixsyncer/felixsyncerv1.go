// Package felixsyncer lists the Kinds that Felix watches.
package felixsyncer

import (
	apiv3 "example.com/api/pkg/apis/projectcalico/v3"

	"example.com/calico/libcalico-go/lib/backend/api"
	"example.com/calico/libcalico-go/lib/backend/model"
	"example.com/calico/libcalico-go/lib/backend/syncersv1/updateprocessors"
	"example.com/calico/libcalico-go/lib/backend/watchersyncer"
)

// New returns the Syncer that feeds Felix.
func New(client api.Client, callbacks api.SyncerCallbacks) api.Syncer {
	resourceTypes := []watchersyncer.ResourceType{
		{
			ListInterface:   model.ResourceListOptions{Kind: apiv3.KindBeacon},
			UpdateProcessor: updateprocessors.NewBeaconUpdateProcessor(),
		},
		{
			ListInterface: model.ResourceListOptions{Kind: apiv3.KindRelayPolicy},
		},
	}
	return watchersyncer.New(client, resourceTypes, callbacks)
}
