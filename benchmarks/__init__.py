"""Speed and memory of the real process on a loopback Discord. `benchmarks/run` starts it."""
