// Package k8s is the backend that keeps its data in Kubernetes.
package k8s

import (
	"context"
	"errors"
	"reflect"

	apiv3 "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/client-go/rest"

	"example.com/calico/libcalico-go/lib/backend/k8s/resources"
	"example.com/calico/libcalico-go/lib/backend/model"
	"example.com/calico/libcalico-go/lib/watch"
)

var (
	resourceKeyType  = reflect.TypeFor[model.ResourceKey]()
	resourceListType = reflect.TypeFor[model.ResourceListOptions]()
)

// KubeClient hands each call to the client of the Kind concerned.
type KubeClient struct {
	clients map[route]resources.K8sResourceClient
}

type route struct {
	argType reflect.Type
	kind    string
}

// NewKubeClient returns a backend on the CRDs of the given group.
func NewKubeClient(restClient rest.Interface, group resources.BackingAPIGroup) *KubeClient {
	c := &KubeClient{clients: map[route]resources.K8sResourceClient{}}
	for _, r := range []struct {
		kind      string
		newClient func(rest.Interface, resources.BackingAPIGroup) resources.K8sResourceClient
	}{
		{apiv3.KindBeacon, resources.NewBeaconClient},
		{apiv3.KindRelayPolicy, resources.NewRelayPolicyClient},
		{apiv3.KindHarbor, resources.NewHarborClient},
	} {
		c.registerResourceClient(resourceKeyType, resourceListType, r.kind, r.newClient(restClient, group))
	}
	return c
}

func (c *KubeClient) registerResourceClient(keyType, listType reflect.Type, kind string, client resources.K8sResourceClient) {
	c.clients[route{keyType, kind}] = client
	c.clients[route{listType, kind}] = client
}

// Clean empties the datastore between tests.
func (c *KubeClient) Clean(ctx context.Context) error {
	kinds := []string{
		apiv3.KindBeacon,
		apiv3.KindRelayPolicy,
		apiv3.KindHarbor,
	}
	var errs []error
	for _, kind := range kinds {
		kvps, err := c.List(ctx, model.ResourceListOptions{Kind: kind})
		errs = append(errs, err)
		for _, kvp := range kvps {
			_, err := c.Delete(ctx, kvp.Key)
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

func (c *KubeClient) forKey(key model.Key) resources.K8sResourceClient {
	return c.clients[route{resourceKeyType, key.(model.ResourceKey).Kind}]
}

func (c *KubeClient) forList(list model.ListInterface) resources.K8sResourceClient {
	return c.clients[route{resourceListType, list.(model.ResourceListOptions).Kind}]
}

func (c *KubeClient) Create(ctx context.Context, kvp *model.KVPair) (*model.KVPair, error) {
	return c.forKey(kvp.Key).Create(ctx, kvp)
}

func (c *KubeClient) Update(ctx context.Context, kvp *model.KVPair) (*model.KVPair, error) {
	return c.forKey(kvp.Key).Update(ctx, kvp)
}

func (c *KubeClient) UpdateStatus(ctx context.Context, kvp *model.KVPair) (*model.KVPair, error) {
	return c.forKey(kvp.Key).UpdateStatus(ctx, kvp)
}

func (c *KubeClient) Delete(ctx context.Context, key model.Key) (*model.KVPair, error) {
	return c.forKey(key).Delete(ctx, key)
}

func (c *KubeClient) Get(ctx context.Context, key model.Key) (*model.KVPair, error) {
	return c.forKey(key).Get(ctx, key)
}

func (c *KubeClient) List(ctx context.Context, list model.ListInterface) ([]*model.KVPair, error) {
	return c.forList(list).List(ctx, list)
}

func (c *KubeClient) Watch(ctx context.Context, list model.ListInterface) (watch.Interface, error) {
	return c.forList(list).Watch(ctx, list)
}
