"""One module a subcommand, each with a `command`. Scrapy and other slow imports wait until it runs."""
