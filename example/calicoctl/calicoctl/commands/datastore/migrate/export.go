// Package migrate dumps a datastore so that it can be loaded into another.
package migrate

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"example.com/calico/calicoctl/calicoctl/resourcemgr"
	"example.com/calico/libcalico-go/lib/clientv3"
)

// allV3Resources is what Export writes, in order.
var allV3Resources []string = []string{
	"beacons",
	"relaypolicies",
}

var resourceDisplayMap map[string]string = map[string]string{
	"beacons":       "Beacons",
	"relaypolicies": "RelayPolicies",
}

// namespacedResources are read from every namespace instead of the default one.
var namespacedResources map[string]struct{} = map[string]struct{}{
	"relaypolicies": {},
}

// Export writes one JSON list for each exported resource.
func Export(ctx context.Context, c clientv3.Interface, w io.Writer) error {
	for _, plural := range allV3Resources {
		m, ok := resourcemgr.Lookup(plural)
		if !ok {
			return fmt.Errorf("calicoctl does not know %s", resourceDisplayMap[plural])
		}
		query := m.Empty.DeepCopyObject().(resourcemgr.ResourceObject)
		if _, all := namespacedResources[plural]; m.IsNamespaced && !all {
			query.SetNamespace("default")
		}
		list, err := m.List(ctx, c, query)
		if err == nil {
			err = json.NewEncoder(w).Encode(list)
		}
		if err != nil {
			return fmt.Errorf("exporting %s: %w", resourceDisplayMap[plural], err)
		}
	}
	return nil
}
