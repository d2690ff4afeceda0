apiVersion: v2
name: tigera-operator
version: 0.0.0
