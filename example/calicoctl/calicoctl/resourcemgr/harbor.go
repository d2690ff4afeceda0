package resourcemgr

import (
	"context"

	api "example.com/api/pkg/apis/projectcalico/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	client "example.com/calico/libcalico-go/lib/clientv3"
	"example.com/calico/libcalico-go/lib/options"
)

func init() {
	registerResource(
		api.NewHarbor(),
		newHarborList(),
		false,
		[]string{"harbor", "harbors"},
		[]string{"NAME", "CIDR"},
		[]string{"NAME", "CIDR", "GATEWAYS"},
		map[string]string{
			"NAME":     "{{.ObjectMeta.Name}}",
			"CIDR":     "{{.Spec.CIDR}}",
			"GATEWAYS": "{{.Spec.Gateways}}",
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.Harbor)
			return client.Harbors().Create(ctx, r, options.SetOptions{})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.Harbor)
			return client.Harbors().Update(ctx, r, options.SetOptions{})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.Harbor)
			return client.Harbors().Delete(ctx, r.Name, options.DeleteOptions{ResourceVersion: r.ResourceVersion})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.Harbor)
			return client.Harbors().Get(ctx, r.Name, options.GetOptions{ResourceVersion: r.ResourceVersion})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceListObject, error) {
			r := resource.(*api.Harbor)
			return client.Harbors().List(ctx, options.ListOptions{ResourceVersion: r.ResourceVersion, Name: r.Name})
		},
	)
}

func newHarborList() *api.HarborList {
	return &api.HarborList{
		TypeMeta: metav1.TypeMeta{
			Kind:       api.KindHarborList,
			APIVersion: api.GroupVersionCurrent,
		},
	}
}
