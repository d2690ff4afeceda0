// Package calc consumes the updates of the Felix syncer.
package calc

import (
	v3 "example.com/api/pkg/apis/projectcalico/v3"

	"example.com/calico/libcalico-go/lib/backend/api"
	"example.com/calico/libcalico-go/lib/backend/model"
)

// CalcGraph keeps the state that the dataplane is programmed from.
type CalcGraph struct {
	probes map[model.BeaconKey]*model.Beacon
	relays map[model.ResourceKey]*v3.RelayPolicy
}

func NewCalcGraph() *CalcGraph {
	return &CalcGraph{
		probes: map[model.BeaconKey]*model.Beacon{},
		relays: map[model.ResourceKey]*v3.RelayPolicy{},
	}
}

func (g *CalcGraph) OnUpdates(updates []api.Update) {
	for _, update := range updates {
		g.onLegacyUpdate(update)
		g.onResourceUpdate(update)
	}
}

func (g *CalcGraph) onLegacyUpdate(update api.Update) {
	switch key := update.Key.(type) {
	case model.BeaconKey:
		if update.Value == nil {
			delete(g.probes, key)
			return
		}
		g.probes[key] = update.Value.(*model.Beacon)
	}
}

func (g *CalcGraph) onResourceUpdate(update api.Update) {
	key, ok := update.Key.(model.ResourceKey)
	if !ok {
		return
	}
	switch key.Kind {
	case v3.KindRelayPolicy:
		if update.Value == nil {
			delete(g.relays, key)
			return
		}
		g.relays[key] = update.Value.(*v3.RelayPolicy)
	}
}
