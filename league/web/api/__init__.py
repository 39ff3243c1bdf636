"""The read-only JSON API. It gives what the public pages show, and nothing else."""
