// Package migrators copies objects from one backend to another.
package migrators

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/calico/libcalico-go/lib/backend/api"
	"example.com/calico/libcalico-go/lib/backend/model"
)

// ResourceMigrator copies the objects of one Kind. Those with a lower Order run first.
type ResourceMigrator struct {
	Kind    string
	Order   int
	Migrate func(ctx context.Context) error
}

// New returns the migrator for the Kind whose Go types are T and TList.
func New[T, TList any](kind string, order int, from, to api.Client) ResourceMigrator {
	return ResourceMigrator{Kind: kind, Order: order, Migrate: func(ctx context.Context) error {
		kvps, err := from.List(ctx, model.ResourceListOptions{Kind: kind})
		if err != nil {
			return err
		}
		for _, kvp := range kvps {
			if _, ok := kvp.Value.(*T); !ok {
				return fmt.Errorf("%s is a %T", kvp.Key, kvp.Value)
			}
			kvp.Value.(metav1.Object).SetResourceVersion("")
			if _, err := to.Create(ctx, kvp); err != nil {
				return err
			}
		}
		return nil
	}}
}
