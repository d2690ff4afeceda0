apiVersion: v2
name: calico
version: 0.0.0
