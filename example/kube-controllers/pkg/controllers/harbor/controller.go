// Package harbor writes the status of Harbor resources.
package harbor

import (
	"context"
	"log"

	apiv3 "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/calico/kube-controllers/pkg/controllers/utils"
	bapi "example.com/calico/libcalico-go/lib/backend/api"
	"example.com/calico/libcalico-go/lib/backend/model"
	"example.com/calico/libcalico-go/lib/clientv3"
	"example.com/calico/libcalico-go/lib/options"
)

// Controller reports on each Harbor that the feed delivers.
type Controller struct {
	ctx    context.Context
	client clientv3.Interface
}

func NewController(ctx context.Context, client clientv3.Interface, feed *utils.DataFeed) *Controller {
	c := &Controller{ctx: ctx, client: client}
	feed.RegisterForNotification(model.ResourceKey{}, c.onUpdate)
	return c
}

func (c *Controller) onUpdate(update bapi.Update) {
	key, ok := update.Key.(model.ResourceKey)
	if !ok || update.Value == nil {
		return
	}
	switch key.Kind {
	case apiv3.KindHarbor:
		if err := markReady(c.ctx, c.client, update.Value.(*apiv3.Harbor).DeepCopy()); err != nil {
			log.Printf("%s: %v", key, err)
		}
	}
}

func markReady(ctx context.Context, client clientv3.Interface, res *apiv3.Harbor) error {
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Accepted", ObservedGeneration: res.Generation}
	if !meta.SetStatusCondition(&res.Status.Conditions, ready) {
		return nil
	}
	_, err := client.Harbors().UpdateStatus(ctx, res, options.SetOptions{})
	return err
}
