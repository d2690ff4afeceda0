package migrate

import (
	"maps"
	"slices"
	"testing"

	"example.com/calico/libcalico-go/lib/backend/model"
	"example.com/calico/libcalico-go/lib/set"
)

func TestEveryResourceIsExported(t *testing.T) {
	allPlurals := set.FromArray(model.AllResourcePlurals())

	// These hold addresses of the old cluster, so they are made afresh in the new one.
	allPlurals.Discard("harbors")

	if !maps.Equal(allPlurals, set.FromArray(allV3Resources)) {
		t.Errorf("exported %v, want %v", allV3Resources, slices.Sorted(maps.Keys(allPlurals)))
	}
}

func TestEveryExportedResourceHasADisplayName(t *testing.T) {
	for _, plural := range allV3Resources {
		if resourceDisplayMap[plural] == "" {
			t.Errorf("%s has no display name", plural)
		}
	}
}
