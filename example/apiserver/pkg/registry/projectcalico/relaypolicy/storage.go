// Package relaypolicy serves RelayPolicy resources.
package relaypolicy

import (
	"context"

	calico "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/calico/apiserver/pkg/registry/generic/registry"
	"example.com/calico/apiserver/pkg/registry/projectcalico/server"
)

// REST is the endpoint of RelayPolicy resources.
type REST struct {
	*registry.Store
	shortNames []string
}

func (r *REST) ShortNames() []string {
	return r.shortNames
}

func EmptyObject() runtime.Object {
	return &calico.RelayPolicy{}
}

func NewList() runtime.Object {
	return &calico.RelayPolicyList{}
}

// NewREST connects the endpoint to storage.
func NewREST(scheme *runtime.Scheme, opts server.Options) (*REST, error) {
	strategy := NewStrategy(scheme)
	keyFunc := func(obj runtime.Object) (string, error) {
		res := obj.(*calico.RelayPolicy)
		return registry.NamespaceKeyFunc(registry.WithNamespace(context.Background(), res.Namespace), opts.ResourcePrefix(), res.Name)
	}
	store := &registry.Store{
		NewFunc:                  EmptyObject,
		NewListFunc:              NewList,
		KeyRootFunc:              opts.KeyRootFunc(true),
		KeyFunc:                  opts.KeyFunc(true),
		DefaultQualifiedResource: calico.Resource("relaypolicies"),
		CreateStrategy:           strategy,
		UpdateStrategy:           strategy,
	}
	store.Storage, store.DestroyFunc = opts.GetStorage(keyFunc)
	return &REST{store, opts.ShortNames}, nil
}
