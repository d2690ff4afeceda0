// Package daemon is the outline of Typha.
package daemon

import "example.com/calico/libcalico-go/lib/clientv3"

// TyphaDaemon holds the one datastore connection that many Felixes share.
type TyphaDaemon struct {
	Client clientv3.Interface
}

// Ready reports whether the daemon has a datastore to serve from.
func (t *TyphaDaemon) Ready() bool {
	return t.Client != nil
}
