"""The benchmark harness. `main` runs the modules in `parts`; the other modules are shared by them."""
