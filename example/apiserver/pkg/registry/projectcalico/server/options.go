// Package server carries the settings of one resource to its registry package.
package server

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime"

	"example.com/calico/apiserver/pkg/registry/generic/registry"
	calicostorage "example.com/calico/apiserver/pkg/storage/calico"
	"example.com/calico/apiserver/pkg/storage/etcd"
)

type Options struct {
	EtcdOptions   etcd.Options
	CalicoOptions calicostorage.Options
	ShortNames    []string
}

func NewOptions(etcdOpts etcd.Options, calicoOpts calicostorage.Options, shortNames []string) *Options {
	return &Options{etcdOpts, calicoOpts, shortNames}
}

func (o Options) ResourcePrefix() string {
	return o.CalicoOptions.RESTOptions.ResourcePrefix
}

func (o Options) KeyRootFunc(namespaced bool) func(context.Context) string {
	return func(ctx context.Context) string {
		if namespaced {
			return registry.NamespaceKeyRootFunc(ctx, o.ResourcePrefix())
		}
		return o.ResourcePrefix()
	}
}

func (o Options) KeyFunc(namespaced bool) func(context.Context, string) (string, error) {
	return func(ctx context.Context, name string) (string, error) {
		return registry.NoNamespaceKeyFunc(ctx, o.KeyRootFunc(namespaced)(ctx), name)
	}
}

// GetStorage opens the resource's storage. Keys matter only to etcd, which this server never uses.
func (o Options) GetStorage(_ func(runtime.Object) (string, error)) (registry.DryRunnableStorage, registry.DestroyFunc) {
	return calicostorage.NewStorage(o.CalicoOptions)
}
