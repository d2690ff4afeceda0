CONTROLLER_GEN ?= go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.18.0

.PHONY: gen-crds
gen-crds:
	rm -rf config/crd
	$(CONTROLLER_GEN) crd:crdVersions=v1 paths=./lib/apis/crd.projectcalico.org/v1 output:crd:dir=config/crd
