"""One module per kind of fault. Each injects its fault, restores the cluster, and yields its checks."""
