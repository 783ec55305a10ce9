"""One module a subcommand, each with `HELP`, `configure(parser)` and `run(args)`."""
