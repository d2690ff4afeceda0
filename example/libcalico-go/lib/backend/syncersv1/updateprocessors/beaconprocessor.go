package updateprocessors

import (
	"strings"

	apiv3 "example.com/api/pkg/apis/projectcalico/v3"

	"example.com/calico/libcalico-go/lib/backend/model"
	"example.com/calico/libcalico-go/lib/backend/watchersyncer"
)

// NewBeaconUpdateProcessor turns each v3 Beacon into a model.Beacon under a model.BeaconKey.
func NewBeaconUpdateProcessor() watchersyncer.SyncerUpdateProcessor {
	return processorFunc(convertBeacon)
}

func convertBeacon(kvp *model.KVPair) *model.KVPair {
	out := &model.KVPair{Key: model.BeaconKey{Name: kvp.Key.(model.ResourceKey).Name}}
	if res, ok := kvp.Value.(*apiv3.Beacon); ok {
		out.Value = &model.Beacon{Host: res.Spec.Host, Protocol: strings.ToLower(string(res.Spec.Protocol))}
	}
	return out
}
