"""One module for each subcommand, with a `command`. Slow imports such as Scrapy are made inside the functions."""
