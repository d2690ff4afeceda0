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

// NewBeaconStorage returns the storage of Beacon resources.
func NewBeaconStorage(opts Options) (registry.DryRunnableStorage, registry.DestroyFunc) {
	c := CreateClientFromConfig()
	createFn := func(ctx context.Context, c clientv3.Interface, obj resourceObject, opts clientOpts) (resourceObject, error) {
		return c.Beacons().Create(ctx, obj.(*api.Beacon), opts.(options.SetOptions))
	}
	updateFn := func(ctx context.Context, c clientv3.Interface, obj resourceObject, opts clientOpts) (resourceObject, error) {
		return c.Beacons().Update(ctx, obj.(*api.Beacon), opts.(options.SetOptions))
	}
	getFn := func(ctx context.Context, c clientv3.Interface, ns, name string, opts clientOpts) (resourceObject, error) {
		return c.Beacons().Get(ctx, name, opts.(options.GetOptions))
	}
	deleteFn := func(ctx context.Context, c clientv3.Interface, ns, name string, opts clientOpts) (resourceObject, error) {
		return c.Beacons().Delete(ctx, name, opts.(options.DeleteOptions))
	}
	listFn := func(ctx context.Context, c clientv3.Interface, opts clientOpts) (resourceListObject, error) {
		return c.Beacons().List(ctx, opts.(options.ListOptions))
	}
	watchFn := func(ctx context.Context, c clientv3.Interface, opts clientOpts) (watch.Interface, error) {
		return c.Beacons().Watch(ctx, opts.(options.ListOptions))
	}
	store := &resourceStore{
		client:            c,
		aapiType:          reflect.TypeFor[api.Beacon](),
		aapiListType:      reflect.TypeFor[api.BeaconList](),
		libCalicoType:     reflect.TypeFor[api.Beacon](),
		libCalicoListType: reflect.TypeFor[api.BeaconList](),
		isNamespaced:      false,
		create:            createFn,
		update:            updateFn,
		get:               getFn,
		delete:            deleteFn,
		list:              listFn,
		watch:             watchFn,
		resourceName:      "Beacon",
		converter:         BeaconConverter{},
	}
	return registry.DryRunnableStorage{Storage: store}, func() {}
}

// BeaconConverter only copies, since both sides use the same Go type.
type BeaconConverter struct{}

func (BeaconConverter) convertToLibcalico(aapiObj runtime.Object) resourceObject {
	out := aapiObj.(*api.Beacon).DeepCopy()
	out.Kind, out.APIVersion = api.KindBeacon, api.GroupVersionCurrent
	return out
}

func (BeaconConverter) convertToAAPI(libcalicoObj resourceObject, aapiObj runtime.Object) {
	libcalicoObj.(*api.Beacon).DeepCopyInto(aapiObj.(*api.Beacon))
}

func (BeaconConverter) convertToAAPIList(libcalicoList resourceListObject, aapiList runtime.Object) {
	libcalicoList.(*api.BeaconList).DeepCopyInto(aapiList.(*api.BeaconList))
}
