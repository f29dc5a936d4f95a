"""Scrapy's settings. Users configure jobspiders in config.toml, not here."""

from jobspiders.fetch.hosts import MAX_RESPONSE_BYTES

BOT_NAME = "jobspiders"
SPIDER_MODULES = ["jobspiders.spiders", "jobspiders.runner.cluster.node"]
SPIDER_LOADER_CLASS = "jobspiders.spiders.base.loader.TolerantSpiderLoader"
NEWSPIDER_MODULE = "jobspiders.spiders"
LOG_LEVEL = "INFO"
JOBSPIDERS_SOURCES = "jobspiders.spiders.registry.catalogue"
JOBSPIDERS_CHECK_FILES = True  # the `jobspiders` command turns this off, since it checks the user's files itself

# The objects that the other components share. Each may use those before it.
ADDONS = {
    "jobspiders.crawl.resources.CrawlResources": 10,
    "jobspiders.crawl.reporter.Reporter": 20,
    "jobspiders.crawl.stop_switch.StopSwitch": 30,
    "jobspiders.crawl.spider_factory.SpiderFactory": 40,
    "jobspiders.crawl.tracker.BoardTracker": 50,
    "jobspiders.fetch.host_locks.HostLocks": 60,
}

ITEM_PIPELINES = {
    "jobspiders.pipelines.PrefilterPipeline": 100,
    "jobspiders.pipelines.DedupePipeline": 200,
    "jobspiders.pipelines.ClosurePipeline": 300,
    "jobspiders.pipelines.StorePipeline": 400,
    "jobspiders.pipelines.EnrichmentPipeline": 500,
    "jobspiders.pipelines.ScoringPipeline": 600,
}

# Politeness. Each source states its own rate limit, and these apply it.
SCHEDULER = "jobspiders.fetch.scheduler.HostScheduler"
DOWNLOADER = "jobspiders.fetch.scheduler.SlotDownloader"
CONCURRENT_REQUESTS = 100
CONCURRENT_REQUESTS_PER_DOMAIN = 1
DOWNLOAD_DELAY_JITTER = 0
AUTOTHROTTLE_ENABLED = True
AUTOTHROTTLE_START_DELAY = 0
AUTOTHROTTLE_MAX_DELAY = 10
RETRY_HTTP_CODES = [408, 429, *range(500, 600)]
RETRY_PRIORITY_ADJUST = 0
RETRY_GIVE_UP_LOG_LEVEL = "INFO"

DOWNLOADER_MIDDLEWARES = {
    "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "scrapy.downloadermiddlewares.retry.RetryMiddleware": None,
    "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": None,
    "jobspiders.fetch.render.RenderMiddleware": 50,
    "jobspiders.fetch.robots.RobotsMiddleware": 100,
    "jobspiders.fetch.deadlines.DeadlineMiddleware": 110,
    "jobspiders.fetch.retry.BackoffMiddleware": 550,
    "jobspiders.fetch.proxy.ProxyMiddleware": 740,
    "jobspiders.fetch.offline.OfflineMiddleware": 755,
    "jobspiders.fetch.private_addresses.PrivateAddressMiddleware": 760,
    "jobspiders.fetch.cache_validators.ValidatorMiddleware": 900,
    "jobspiders.fetch.slow_downloads.SlowDownloadMiddleware": 950,
    "jobspiders.fetch.decompression.DecompressionMiddleware": 960,
}
DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS = True

EXTENSIONS = {
    "scrapy.extensions.throttle.AutoThrottle": None,
    "scrapy.extensions.feedexport.FeedExporter": None,
    "scrapy.extensions.remote_control.RemoteControl": None,  # even when it is disabled, it imports aiohttp
    "jobspiders.fetch.throttle.HostThrottle": 0,
    "jobspiders.fetch.recording.Recorder": 0,
    "jobspiders.crawl.feeds.PostingFeedExporter": 0,
    "jobspiders.crawl.background_grouping.BackgroundGrouping": 0,
    "jobspiders.spiders.base.follow.BoardFollower": 0,
}
JOBSPIDERS_GROUPING_INTERVAL = 60
FEED_EXPORTERS = {"csv": "jobspiders.crawl.feeds.SpreadsheetExporter"}
FEED_EXPORT_ENCODING = "utf-8"

# Safety. Scrapy's defaults trust every certificate and open two consoles that run code.
DOWNLOAD_VERIFY_CERTIFICATES = True
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
COOKIES_ENABLED = False
METAREFRESH_ENABLED = False
DOWNLOAD_HANDLERS = {
    "http": "jobspiders.fetch.handler.DownloadHandler",
    "https": "jobspiders.fetch.handler.DownloadHandler",
    "data": None,
    "file": None,
    "ftp": None,
    "s3": None,
    "imaps": "jobspiders.fetch.imap_handler.ImapDownloadHandler",
}
TWISTED_DNS_RESOLVER = "jobspiders.fetch.private_addresses.PublicResolver"

# Limits. Some real boards take over 10 s to respond.
DOWNLOAD_MAXSIZE = MAX_RESPONSE_BYTES
DOWNLOAD_WARNSIZE = 0
RESPONSE_MAX_ACTIVE_SIZE = 128 * 2**20
CONCURRENT_ITEMS = 1  # a board's batches are stored in order
DOWNLOAD_TIMEOUT = 60
DNS_TIMEOUT = 20
REDIRECT_MAX_TIMES = 8
URLLENGTH_LIMIT = 0

# Checks that cost CPU all the time, and only help to debug a spider.
EVENT_LOOP_LAG_THRESHOLD = 0
WARN_ON_GENERATOR_RETURN_VALUE = False  # Scrapy would parse a callback's source code again for many requests
