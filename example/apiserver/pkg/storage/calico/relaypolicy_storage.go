package calico

import (
	"context"
	"reflect"

	api "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/calico/apiserver/pkg/registry/generic/registry"
	"example.com/calico/libcalico-go/lib/clientv3"
	"example.com/calico/libcalico-go/lib/options"
	"example.com/calico/libcalico-go/lib/watch"
)

// NewRelayPolicyStorage returns the storage of RelayPolicy resources.
func NewRelayPolicyStorage(opts Options) (registry.DryRunnableStorage, registry.DestroyFunc) {
	c := CreateClientFromConfig()
	createFn := func(ctx context.Context, c clientv3.Interface, obj resourceObject, opts clientOpts) (resourceObject, error) {
		return c.RelayPolicies().Create(ctx, obj.(*api.RelayPolicy), opts.(options.SetOptions))
	}
	updateFn := func(ctx context.Context, c clientv3.Interface, obj resourceObject, opts clientOpts) (resourceObject, error) {
		return c.RelayPolicies().Update(ctx, obj.(*api.RelayPolicy), opts.(options.SetOptions))
	}
	getFn := func(ctx context.Context, c clientv3.Interface, ns, name string, opts clientOpts) (resourceObject, error) {
		return c.RelayPolicies().Get(ctx, ns, name, opts.(options.GetOptions))
	}
	deleteFn := func(ctx context.Context, c clientv3.Interface, ns, name string, opts clientOpts) (resourceObject, error) {
		return c.RelayPolicies().Delete(ctx, ns, name, opts.(options.DeleteOptions))
	}
	listFn := func(ctx context.Context, c clientv3.Interface, opts clientOpts) (resourceListObject, error) {
		return c.RelayPolicies().List(ctx, opts.(options.ListOptions))
	}
	watchFn := func(ctx context.Context, c clientv3.Interface, opts clientOpts) (watch.Interface, error) {
		return c.RelayPolicies().Watch(ctx, opts.(options.ListOptions))
	}
	store := &resourceStore{
		client:            c,
		aapiType:          reflect.TypeFor[api.RelayPolicy](),
		aapiListType:      reflect.TypeFor[api.RelayPolicyList](),
		libCalicoType:     reflect.TypeFor[api.RelayPolicy](),
		libCalicoListType: reflect.TypeFor[api.RelayPolicyList](),
		isNamespaced:      true,
		create:            createFn,
		update:            updateFn,
		get:               getFn,
		delete:            deleteFn,
		list:              listFn,
		watch:             watchFn,
		resourceName:      "RelayPolicy",
		converter:         RelayPolicyConverter{},
	}
	return registry.DryRunnableStorage{Storage: store}, func() {}
}

// RelayPolicyConverter only copies, since both sides use the same Go type.
type RelayPolicyConverter struct{}

func (RelayPolicyConverter) convertToLibcalico(aapiObj runtime.Object) resourceObject {
	out := aapiObj.(*api.RelayPolicy).DeepCopy()
	out.Kind, out.APIVersion = api.KindRelayPolicy, api.GroupVersionCurrent
	return out
}

func (RelayPolicyConverter) convertToAAPI(libcalicoObj resourceObject, aapiObj runtime.Object) {
	libcalicoObj.(*api.RelayPolicy).DeepCopyInto(aapiObj.(*api.RelayPolicy))
}

func (RelayPolicyConverter) convertToAAPIList(libcalicoList resourceListObject, aapiList runtime.Object) {
	libcalicoList.(*api.RelayPolicyList).DeepCopyInto(aapiList.(*api.RelayPolicyList))
}
