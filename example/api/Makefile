CODE_GENERATOR_VERSION := v0.37.2
KUBE_OPENAPI_VERSION := v0.0.0-20260721132016-d427ff9ee9ad
CONTROLLER_GEN ?= go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.18.0

MODULE := example.com/api
TYPES := $(MODULE)/pkg/apis/projectcalico/v3
CLIENT := $(MODULE)/pkg/client

generator = go run k8s.io/code-generator/cmd/$(1)@$(CODE_GENERATOR_VERSION) --go-header-file /dev/null

.PHONY: gen-files
gen-files:
	rm -rf pkg/apis/projectcalico/v3/zz_generated.*.go pkg/client pkg/openapi config/crd
	$(call generator,deepcopy-gen) --output-file zz_generated.deepcopy.go $(TYPES)
	go run k8s.io/kube-openapi/cmd/openapi-gen@$(KUBE_OPENAPI_VERSION) --go-header-file /dev/null \
		--output-dir pkg/openapi --output-pkg $(MODULE)/pkg/openapi --output-file generated.openapi.go \
		--output-model-name-file zz_generated.model_name.go $(TYPES)
	$(call generator,client-gen) --input-base $(MODULE)/pkg/apis --input projectcalico/v3 \
		--clientset-name clientset --fake-clientset=false \
		--output-dir pkg/client/clientset_generated --output-pkg $(CLIENT)/clientset_generated
	$(call generator,lister-gen) \
		--output-dir pkg/client/listers_generated --output-pkg $(CLIENT)/listers_generated $(TYPES)
	$(call generator,informer-gen) --versioned-clientset-package $(CLIENT)/clientset_generated/clientset \
		--listers-package $(CLIENT)/listers_generated \
		--output-dir pkg/client/informers_generated --output-pkg $(CLIENT)/informers_generated $(TYPES)
	patch -p2 --no-backup-if-mismatch < patches/0001-informer-plurals.patch
	$(CONTROLLER_GEN) crd:crdVersions=v1 paths=./pkg/apis/... output:crd:dir=config/crd
