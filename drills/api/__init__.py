"""The jobs that the command does, for programs. `drills` itself exports them."""
