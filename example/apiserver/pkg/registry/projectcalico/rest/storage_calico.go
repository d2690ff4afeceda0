// Package rest assembles the endpoints of the aggregated API server.
package rest

import (
	calico "example.com/api/pkg/apis/projectcalico/v3"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/calico/apiserver/pkg/registry/generic/registry"
	calicobeacon "example.com/calico/apiserver/pkg/registry/projectcalico/beacon"
	calicoharbor "example.com/calico/apiserver/pkg/registry/projectcalico/harbor"
	calicorelaypolicy "example.com/calico/apiserver/pkg/registry/projectcalico/relaypolicy"
	"example.com/calico/apiserver/pkg/registry/projectcalico/server"
	calicostorage "example.com/calico/apiserver/pkg/storage/calico"
	"example.com/calico/apiserver/pkg/storage/etcd"
)

// Storage is one endpoint of the server.
type Storage interface {
	New() runtime.Object
}

type RESTStorageProvider struct{}

// NewV3Storage returns the endpoints of projectcalico.org/v3 by path.
func (p RESTStorageProvider) NewV3Storage(scheme *runtime.Scheme, restOptionsGetter registry.RESTOptionsGetter) (map[string]Storage, error) {
	beaconRESTOptions, err := restOptionsGetter.GetRESTOptions(calico.Resource("beacons"), nil)
	if err != nil {
		return nil, err
	}
	beaconOpts := server.NewOptions(
		etcd.Options{
			RESTOptions:   beaconRESTOptions,
			ObjectType:    calicobeacon.EmptyObject(),
			ScopeStrategy: calicobeacon.NewStrategy(scheme),
			NewListFunc:   calicobeacon.NewList,
			GetAttrsFunc:  calicobeacon.GetAttrs,
		},
		calicostorage.Options{
			RESTOptions: beaconRESTOptions,
		},
		[]string{"bcn"},
	)

	relayPolicyRESTOptions, err := restOptionsGetter.GetRESTOptions(calico.Resource("relaypolicies"), nil)
	if err != nil {
		return nil, err
	}
	relayPolicyOpts := server.NewOptions(
		etcd.Options{
			RESTOptions:   relayPolicyRESTOptions,
			ObjectType:    calicorelaypolicy.EmptyObject(),
			ScopeStrategy: calicorelaypolicy.NewStrategy(scheme),
			NewListFunc:   calicorelaypolicy.NewList,
			GetAttrsFunc:  calicorelaypolicy.GetAttrs,
		},
		calicostorage.Options{
			RESTOptions: relayPolicyRESTOptions,
		},
		[]string{},
	)

	harborRESTOptions, err := restOptionsGetter.GetRESTOptions(calico.Resource("harbors"), nil)
	if err != nil {
		return nil, err
	}
	harborOpts := server.NewOptions(
		etcd.Options{
			RESTOptions:   harborRESTOptions,
			ObjectType:    calicoharbor.EmptyObject(),
			ScopeStrategy: calicoharbor.NewStrategy(scheme),
			NewListFunc:   calicoharbor.NewList,
			GetAttrsFunc:  calicoharbor.GetAttrs,
		},
		calicostorage.Options{
			RESTOptions: harborRESTOptions,
		},
		[]string{},
	)

	harborStatusRESTOptions, err := restOptionsGetter.GetRESTOptions(calico.Resource("harbors/status"), nil)
	if err != nil {
		return nil, err
	}
	harborStatusOpts := server.NewOptions(
		etcd.Options{
			RESTOptions:   harborStatusRESTOptions,
			ObjectType:    calicoharbor.EmptyObject(),
			ScopeStrategy: calicoharbor.NewStrategy(scheme),
			NewListFunc:   calicoharbor.NewList,
			GetAttrsFunc:  calicoharbor.GetAttrs,
		},
		calicostorage.Options{
			RESTOptions: harborStatusRESTOptions,
		},
		[]string{},
	)

	storage := map[string]Storage{}
	storage["beacons"] = rESTInPeace(calicobeacon.NewREST(scheme, *beaconOpts))
	storage["relaypolicies"] = rESTInPeace(calicorelaypolicy.NewREST(scheme, *relayPolicyOpts))

	harborStorage, harborStatusStorage, err := calicoharbor.NewREST(scheme, *harborOpts, *harborStatusOpts)
	if err != nil {
		return nil, err
	}
	storage["harbors"] = harborStorage
	storage["harbors/status"] = harborStatusStorage
	return storage, nil
}

func rESTInPeace(endpoint Storage, err error) Storage {
	if err != nil {
		panic(err)
	}
	return endpoint
}
