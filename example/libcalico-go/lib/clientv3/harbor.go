package clientv3

import (
	"context"

	v3 "example.com/api/pkg/apis/projectcalico/v3"

	"example.com/calico/libcalico-go/lib/options"
	validator "example.com/calico/libcalico-go/lib/validator/v3"
	"example.com/calico/libcalico-go/lib/watch"
)

// HarborInterface reads and writes Harbor resources.
type HarborInterface interface {
	Create(ctx context.Context, res *v3.Harbor, opts options.SetOptions) (*v3.Harbor, error)
	Update(ctx context.Context, res *v3.Harbor, opts options.SetOptions) (*v3.Harbor, error)
	UpdateStatus(ctx context.Context, res *v3.Harbor, opts options.SetOptions) (*v3.Harbor, error)
	Delete(ctx context.Context, name string, opts options.DeleteOptions) (*v3.Harbor, error)
	Get(ctx context.Context, name string, opts options.GetOptions) (*v3.Harbor, error)
	List(ctx context.Context, opts options.ListOptions) (*v3.HarborList, error)
	Watch(ctx context.Context, opts options.ListOptions) (watch.Interface, error)
}

type harbors struct {
	client client
}

func (r harbors) Create(ctx context.Context, res *v3.Harbor, opts options.SetOptions) (*v3.Harbor, error) {
	if err := validator.Validate(res); err != nil {
		return nil, err
	}
	out, err := r.client.resources.Create(ctx, opts, v3.KindHarbor, res)
	if err != nil {
		return nil, err
	}
	return out.(*v3.Harbor), nil
}

func (r harbors) Update(ctx context.Context, res *v3.Harbor, opts options.SetOptions) (*v3.Harbor, error) {
	if err := validator.Validate(res); err != nil {
		return nil, err
	}
	out, err := r.client.resources.Update(ctx, opts, v3.KindHarbor, res)
	if err != nil {
		return nil, err
	}
	return out.(*v3.Harbor), nil
}

func (r harbors) UpdateStatus(ctx context.Context, res *v3.Harbor, opts options.SetOptions) (*v3.Harbor, error) {
	out, err := r.client.resources.UpdateStatus(ctx, opts, v3.KindHarbor, res)
	if err != nil {
		return nil, err
	}
	return out.(*v3.Harbor), nil
}

func (r harbors) Delete(ctx context.Context, name string, opts options.DeleteOptions) (*v3.Harbor, error) {
	out, err := r.client.resources.Delete(ctx, opts, v3.KindHarbor, noNamespace, name)
	if err != nil {
		return nil, err
	}
	return out.(*v3.Harbor), nil
}

func (r harbors) Get(ctx context.Context, name string, opts options.GetOptions) (*v3.Harbor, error) {
	out, err := r.client.resources.Get(ctx, opts, v3.KindHarbor, noNamespace, name)
	if err != nil {
		return nil, err
	}
	return out.(*v3.Harbor), nil
}

func (r harbors) List(ctx context.Context, opts options.ListOptions) (*v3.HarborList, error) {
	list := &v3.HarborList{}
	err := r.client.resources.List(ctx, opts, v3.KindHarbor, v3.KindHarborList, list)
	return list, err
}

func (r harbors) Watch(ctx context.Context, opts options.ListOptions) (watch.Interface, error) {
	return r.client.resources.Watch(ctx, opts, v3.KindHarbor, nil)
}
