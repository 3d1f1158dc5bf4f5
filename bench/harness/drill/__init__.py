"""Fault-injection tests: a cluster under steady traffic, and the faults that it must tolerate."""
