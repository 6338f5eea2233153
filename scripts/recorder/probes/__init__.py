"""One module a framework. Each has `train(config, tally)`, and runs in the frameworks' environment."""
