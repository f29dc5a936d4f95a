"""The downloader middlewares of the one fetch layer."""
