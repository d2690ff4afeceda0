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
		api.NewRelayPolicy(),
		newRelayPolicyList(),
		true,
		[]string{"relaypolicy", "relaypolicies"},
		[]string{"NAME", "ACTION"},
		[]string{"NAME", "ACTION", "SELECTOR", "VIA"},
		map[string]string{
			"NAME":      "{{.ObjectMeta.Name}}",
			"NAMESPACE": "{{.ObjectMeta.Namespace}}",
			"ACTION":    "{{.Spec.Action}}",
			"SELECTOR":  "{{.Spec.Selector}}",
			"VIA":       "{{.Spec.Via}}",
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.RelayPolicy)
			return client.RelayPolicies().Create(ctx, r, options.SetOptions{})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.RelayPolicy)
			return client.RelayPolicies().Update(ctx, r, options.SetOptions{})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.RelayPolicy)
			return client.RelayPolicies().Delete(ctx, r.Namespace, r.Name, options.DeleteOptions{ResourceVersion: r.ResourceVersion})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceObject, error) {
			r := resource.(*api.RelayPolicy)
			return client.RelayPolicies().Get(ctx, r.Namespace, r.Name, options.GetOptions{ResourceVersion: r.ResourceVersion})
		},
		func(ctx context.Context, client client.Interface, resource ResourceObject) (ResourceListObject, error) {
			r := resource.(*api.RelayPolicy)
			return client.RelayPolicies().List(ctx, options.ListOptions{ResourceVersion: r.ResourceVersion, Namespace: r.Namespace, Name: r.Name})
		},
	)
}

func newRelayPolicyList() *api.RelayPolicyList {
	return &api.RelayPolicyList{
		TypeMeta: metav1.TypeMeta{
			Kind:       api.KindRelayPolicyList,
			APIVersion: api.GroupVersionCurrent,
		},
	}
}
