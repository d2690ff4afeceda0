// Package harbor serves Harbor resources.
package harbor

import (
	"context"

	calico "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/calico/apiserver/pkg/registry/generic/registry"
	"example.com/calico/apiserver/pkg/registry/projectcalico/server"
)

// REST is the endpoint of Harbor resources.
type REST struct {
	*registry.Store
	shortNames []string
}

func (r *REST) ShortNames() []string {
	return r.shortNames
}

// StatusREST is the endpoint of the status subresource.
type StatusREST struct {
	store *registry.Store
}

func (r *StatusREST) New() runtime.Object {
	return &calico.Harbor{}
}

func EmptyObject() runtime.Object {
	return &calico.Harbor{}
}

func NewList() runtime.Object {
	return &calico.HarborList{}
}

// NewREST connects the endpoints to storage.
func NewREST(scheme *runtime.Scheme, opts, statusOpts server.Options) (*REST, *StatusREST, error) {
	strategy := NewStrategy(scheme)
	keyFunc := func(obj runtime.Object) (string, error) {
		res := obj.(*calico.Harbor)
		return registry.NoNamespaceKeyFunc(context.Background(), opts.ResourcePrefix(), res.Name)
	}
	store := &registry.Store{
		NewFunc:                  EmptyObject,
		NewListFunc:              NewList,
		KeyRootFunc:              opts.KeyRootFunc(false),
		KeyFunc:                  opts.KeyFunc(false),
		DefaultQualifiedResource: calico.Resource("harbors"),
		CreateStrategy:           strategy,
		UpdateStrategy:           strategy,
	}
	store.Storage, store.DestroyFunc = opts.GetStorage(keyFunc)

	forStatus := *store
	forStatus.UpdateStrategy = NewStatusStrategy(strategy)
	forStatus.Storage, forStatus.DestroyFunc = statusOpts.GetStorage(keyFunc)
	return &REST{store, opts.ShortNames}, &StatusREST{&forStatus}, nil
}
