// Package utils holds what the controllers have in common.
package utils

import (
	"reflect"

	apiv3 "example.com/api/pkg/apis/projectcalico/v3"

	bapi "example.com/calico/libcalico-go/lib/backend/api"
	"example.com/calico/libcalico-go/lib/backend/model"
	"example.com/calico/libcalico-go/lib/backend/watchersyncer"
	"example.com/calico/libcalico-go/lib/clientv3"
)

// DataFeed shares one syncer among the controllers.
type DataFeed struct {
	bapi.Syncer
	handlers map[reflect.Type][]func(bapi.Update)
}

// NewDataFeed returns a feed of the Kinds that the controllers watch.
func NewDataFeed(c clientv3.Interface) *DataFeed {
	resourceTypes := []watchersyncer.ResourceType{
		{
			ListInterface: model.ResourceListOptions{Kind: apiv3.KindHarbor},
		},
	}
	feed := &DataFeed{handlers: map[reflect.Type][]func(bapi.Update){}}
	feed.Syncer = watchersyncer.New(c.(bapi.BackendAccessor).Backend(), resourceTypes, feed)
	return feed
}

// RegisterForNotification subscribes to updates whose key has the same type as key.
func (d *DataFeed) RegisterForNotification(key model.Key, handler func(bapi.Update)) {
	d.handlers[reflect.TypeOf(key)] = append(d.handlers[reflect.TypeOf(key)], handler)
}

func (d *DataFeed) OnUpdates(updates []bapi.Update) {
	for _, update := range updates {
		for _, handler := range d.handlers[reflect.TypeOf(update.Key)] {
			handler(update)
		}
	}
}
