package clientv3

import (
	"context"

	v3 "example.com/api/pkg/apis/projectcalico/v3"

	"example.com/calico/libcalico-go/lib/options"
	validator "example.com/calico/libcalico-go/lib/validator/v3"
	"example.com/calico/libcalico-go/lib/watch"
)

// BeaconInterface reads and writes Beacon resources.
type BeaconInterface interface {
	Create(ctx context.Context, res *v3.Beacon, opts options.SetOptions) (*v3.Beacon, error)
	Update(ctx context.Context, res *v3.Beacon, opts options.SetOptions) (*v3.Beacon, error)
	Delete(ctx context.Context, name string, opts options.DeleteOptions) (*v3.Beacon, error)
	Get(ctx context.Context, name string, opts options.GetOptions) (*v3.Beacon, error)
	List(ctx context.Context, opts options.ListOptions) (*v3.BeaconList, error)
	Watch(ctx context.Context, opts options.ListOptions) (watch.Interface, error)
}

type beacons struct {
	client client
}

func (r beacons) Create(ctx context.Context, res *v3.Beacon, opts options.SetOptions) (*v3.Beacon, error) {
	if err := validator.Validate(res); err != nil {
		return nil, err
	}
	out, err := r.client.resources.Create(ctx, opts, v3.KindBeacon, res)
	if err != nil {
		return nil, err
	}
	return out.(*v3.Beacon), nil
}

func (r beacons) Update(ctx context.Context, res *v3.Beacon, opts options.SetOptions) (*v3.Beacon, error) {
	if err := validator.Validate(res); err != nil {
		return nil, err
	}
	out, err := r.client.resources.Update(ctx, opts, v3.KindBeacon, res)
	if err != nil {
		return nil, err
	}
	return out.(*v3.Beacon), nil
}

func (r beacons) Delete(ctx context.Context, name string, opts options.DeleteOptions) (*v3.Beacon, error) {
	out, err := r.client.resources.Delete(ctx, opts, v3.KindBeacon, noNamespace, name)
	if err != nil {
		return nil, err
	}
	return out.(*v3.Beacon), nil
}

func (r beacons) Get(ctx context.Context, name string, opts options.GetOptions) (*v3.Beacon, error) {
	out, err := r.client.resources.Get(ctx, opts, v3.KindBeacon, noNamespace, name)
	if err != nil {
		return nil, err
	}
	return out.(*v3.Beacon), nil
}

func (r beacons) List(ctx context.Context, opts options.ListOptions) (*v3.BeaconList, error) {
	list := &v3.BeaconList{}
	err := r.client.resources.List(ctx, opts, v3.KindBeacon, v3.KindBeaconList, list)
	return list, err
}

func (r beacons) Watch(ctx context.Context, opts options.ListOptions) (watch.Interface, error) {
	return r.client.resources.Watch(ctx, opts, v3.KindBeacon, nil)
}
