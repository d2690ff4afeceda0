package clientv3

import (
	"context"

	v3 "example.com/api/pkg/apis/projectcalico/v3"

	"example.com/calico/libcalico-go/lib/options"
	validator "example.com/calico/libcalico-go/lib/validator/v3"
	"example.com/calico/libcalico-go/lib/watch"
)

// RelayPolicyInterface reads and writes RelayPolicy resources.
type RelayPolicyInterface interface {
	Create(ctx context.Context, res *v3.RelayPolicy, opts options.SetOptions) (*v3.RelayPolicy, error)
	Update(ctx context.Context, res *v3.RelayPolicy, opts options.SetOptions) (*v3.RelayPolicy, error)
	Delete(ctx context.Context, namespace, name string, opts options.DeleteOptions) (*v3.RelayPolicy, error)
	Get(ctx context.Context, namespace, name string, opts options.GetOptions) (*v3.RelayPolicy, error)
	List(ctx context.Context, opts options.ListOptions) (*v3.RelayPolicyList, error)
	Watch(ctx context.Context, opts options.ListOptions) (watch.Interface, error)
}

type relayPolicies struct {
	client client
}

func (r relayPolicies) Create(ctx context.Context, res *v3.RelayPolicy, opts options.SetOptions) (*v3.RelayPolicy, error) {
	if err := validator.Validate(res); err != nil {
		return nil, err
	}
	out, err := r.client.resources.Create(ctx, opts, v3.KindRelayPolicy, res)
	if err != nil {
		return nil, err
	}
	return out.(*v3.RelayPolicy), nil
}

func (r relayPolicies) Update(ctx context.Context, res *v3.RelayPolicy, opts options.SetOptions) (*v3.RelayPolicy, error) {
	if err := validator.Validate(res); err != nil {
		return nil, err
	}
	out, err := r.client.resources.Update(ctx, opts, v3.KindRelayPolicy, res)
	if err != nil {
		return nil, err
	}
	return out.(*v3.RelayPolicy), nil
}

func (r relayPolicies) Delete(ctx context.Context, namespace, name string, opts options.DeleteOptions) (*v3.RelayPolicy, error) {
	out, err := r.client.resources.Delete(ctx, opts, v3.KindRelayPolicy, namespace, name)
	if err != nil {
		return nil, err
	}
	return out.(*v3.RelayPolicy), nil
}

func (r relayPolicies) Get(ctx context.Context, namespace, name string, opts options.GetOptions) (*v3.RelayPolicy, error) {
	out, err := r.client.resources.Get(ctx, opts, v3.KindRelayPolicy, namespace, name)
	if err != nil {
		return nil, err
	}
	return out.(*v3.RelayPolicy), nil
}

func (r relayPolicies) List(ctx context.Context, opts options.ListOptions) (*v3.RelayPolicyList, error) {
	list := &v3.RelayPolicyList{}
	err := r.client.resources.List(ctx, opts, v3.KindRelayPolicy, v3.KindRelayPolicyList, list)
	return list, err
}

func (r relayPolicies) Watch(ctx context.Context, opts options.ListOptions) (watch.Interface, error) {
	return r.client.resources.Watch(ctx, opts, v3.KindRelayPolicy, nil)
}
