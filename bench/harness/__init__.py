"""What the benchmarks share: servers, a light client, and the report."""
