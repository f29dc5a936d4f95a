"""A seeded simulation of everything that goes wrong in a crawl: python -m benchmarks.faults"""
