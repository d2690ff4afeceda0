// Package beacon serves Beacon resources.
package beacon

import (
	"context"

	calico "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/calico/apiserver/pkg/registry/generic/registry"
	"example.com/calico/apiserver/pkg/registry/projectcalico/server"
)

// REST is the endpoint of Beacon resources.
type REST struct {
	*registry.Store
	shortNames []string
}

func (r *REST) ShortNames() []string {
	return r.shortNames
}

func EmptyObject() runtime.Object {
	return &calico.Beacon{}
}

func NewList() runtime.Object {
	return &calico.BeaconList{}
}

// NewREST connects the endpoint to storage.
func NewREST(scheme *runtime.Scheme, opts server.Options) (*REST, error) {
	strategy := NewStrategy(scheme)
	keyFunc := func(obj runtime.Object) (string, error) {
		res := obj.(*calico.Beacon)
		return registry.NoNamespaceKeyFunc(context.Background(), opts.ResourcePrefix(), res.Name)
	}
	store := &registry.Store{
		NewFunc:                  EmptyObject,
		NewListFunc:              NewList,
		KeyRootFunc:              opts.KeyRootFunc(false),
		KeyFunc:                  opts.KeyFunc(false),
		DefaultQualifiedResource: calico.Resource("beacons"),
		CreateStrategy:           strategy,
		UpdateStrategy:           strategy,
	}
	store.Storage, store.DestroyFunc = opts.GetStorage(keyFunc)
	return &REST{store, opts.ShortNames}, nil
}
