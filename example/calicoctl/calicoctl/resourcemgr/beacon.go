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
		api.NewBeacon(),
		newBeaconList(),
		false,
		[]string{"beacon", "beacons", "bcn"},
		[]string{"NAME", "HOST"},
		[]string{"NAME", "HOST", "PROTOCOL"},
		map[string]string{
			"NAME":     "{{.ObjectMeta.Name}}",
			"HOST":     "{{.Spec.Host}}",
			"PROTOCOL": "{{.Spec.Protocol}}",
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.Beacon)
			return client.Beacons().Create(ctx, r, options.SetOptions{})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.Beacon)
			return client.Beacons().Update(ctx, r, options.SetOptions{})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.Beacon)
			return client.Beacons().Delete(ctx, r.Name, options.DeleteOptions{ResourceVersion: r.ResourceVersion})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.Beacon)
			return client.Beacons().Get(ctx, r.Name, options.GetOptions{ResourceVersion: r.ResourceVersion})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceListObject, error) {
			r := resource.(*api.Beacon)
			return client.Beacons().List(ctx, options.ListOptions{ResourceVersion: r.ResourceVersion, Name: r.Name})
		},
	)
}

func newBeaconList() *api.BeaconList {
	return &api.BeaconList{
		TypeMeta: metav1.TypeMeta{
			Kind:       api.KindBeaconList,
			APIVersion: api.GroupVersionCurrent,
		},
	}
}
