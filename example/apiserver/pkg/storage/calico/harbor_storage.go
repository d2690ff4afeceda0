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

// NewHarborStorage returns the storage of Harbor resources.
func NewHarborStorage(opts Options) (registry.DryRunnableStorage, registry.DestroyFunc) {
	return newHarborStorage(opts, CreateClientFromConfig(), false)
}

// NewHarborStatusStorage returns the storage whose updates write the status only.
func NewHarborStatusStorage(opts Options) (registry.DryRunnableStorage, registry.DestroyFunc) {
	return newHarborStorage(opts, CreateClientFromConfig(), true)
}

func newHarborStorage(opts Options, c clientv3.Interface, forStatus bool) (registry.DryRunnableStorage, registry.DestroyFunc) {
	createFn := func(ctx context.Context, c clientv3.Interface, obj resourceObject, opts clientOpts) (resourceObject, error) {
		return c.Harbors().Create(ctx, obj.(*api.Harbor), opts.(options.SetOptions))
	}
	updateFn := func(ctx context.Context, c clientv3.Interface, obj resourceObject, opts clientOpts) (resourceObject, error) {
		if forStatus {
			return c.Harbors().UpdateStatus(ctx, obj.(*api.Harbor), opts.(options.SetOptions))
		}
		return c.Harbors().Update(ctx, obj.(*api.Harbor), opts.(options.SetOptions))
	}
	getFn := func(ctx context.Context, c clientv3.Interface, ns, name string, opts clientOpts) (resourceObject, error) {
		return c.Harbors().Get(ctx, name, opts.(options.GetOptions))
	}
	deleteFn := func(ctx context.Context, c clientv3.Interface, ns, name string, opts clientOpts) (resourceObject, error) {
		return c.Harbors().Delete(ctx, name, opts.(options.DeleteOptions))
	}
	listFn := func(ctx context.Context, c clientv3.Interface, opts clientOpts) (resourceListObject, error) {
		return c.Harbors().List(ctx, opts.(options.ListOptions))
	}
	watchFn := func(ctx context.Context, c clientv3.Interface, opts clientOpts) (watch.Interface, error) {
		return c.Harbors().Watch(ctx, opts.(options.ListOptions))
	}
	store := &resourceStore{
		client:            c,
		aapiType:          reflect.TypeFor[api.Harbor](),
		aapiListType:      reflect.TypeFor[api.HarborList](),
		libCalicoType:     reflect.TypeFor[api.Harbor](),
		libCalicoListType: reflect.TypeFor[api.HarborList](),
		isNamespaced:      false,
		create:            createFn,
		update:            updateFn,
		get:               getFn,
		delete:            deleteFn,
		list:              listFn,
		watch:             watchFn,
		resourceName:      "Harbor",
		converter:         HarborConverter{},
	}
	return registry.DryRunnableStorage{Storage: store}, func() {}
}

// HarborConverter only copies, since both sides use the same Go type.
type HarborConverter struct{}

func (HarborConverter) convertToLibcalico(aapiObj runtime.Object) resourceObject {
	out := aapiObj.(*api.Harbor).DeepCopy()
	out.Kind, out.APIVersion = api.KindHarbor, api.GroupVersionCurrent
	return out
}

func (HarborConverter) convertToAAPI(libcalicoObj resourceObject, aapiObj runtime.Object) {
	libcalicoObj.(*api.Harbor).DeepCopyInto(aapiObj.(*api.Harbor))
}

func (HarborConverter) convertToAAPIList(libcalicoList resourceListObject, aapiList runtime.Object) {
	libcalicoList.(*api.HarborList).DeepCopyInto(aapiList.(*api.HarborList))
}
