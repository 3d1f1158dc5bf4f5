"""One module per benchmark. Its `run_benchmark` returns a Markdown section."""
