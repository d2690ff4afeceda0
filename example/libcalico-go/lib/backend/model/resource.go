package model

import (
	"path"
	"reflect"
	"strings"

	apiv3 "example.com/api/pkg/apis/projectcalico/v3"
)

type resourceInfo struct {
	typeOf reflect.Type
	plural string
}

var resourceInfoByKind = map[string]resourceInfo{}

func init() {
	registerResourceInfo[apiv3.Beacon](apiv3.KindBeacon, "beacons")
	registerResourceInfo[apiv3.RelayPolicy](apiv3.KindRelayPolicy, "relaypolicies")
	registerResourceInfo[apiv3.Harbor](apiv3.KindHarbor, "harbors")
}

func registerResourceInfo[T any](kind, plural string) {
	resourceInfoByKind[kind] = resourceInfo{reflect.TypeFor[T](), strings.ToLower(plural)}
}

// AllResourcePlurals returns the plural of every registered Kind, in no order.
func AllResourcePlurals() (all []string) {
	for _, info := range resourceInfoByKind {
		all = append(all, info.plural)
	}
	return all
}

// ResourceKey identifies one object of any registered Kind.
type ResourceKey struct {
	Name      string
	Namespace string
	Kind      string
}

func (k ResourceKey) String() string {
	return path.Join(resourceInfoByKind[k.Kind].plural, k.Namespace, k.Name)
}

// ResourceListOptions selects objects of one Kind. An empty Name or Namespace matches all.
type ResourceListOptions struct {
	Name      string
	Namespace string
	Kind      string
}

func (ResourceListOptions) isList() {}
