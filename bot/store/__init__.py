"""Keep all state in Redis: records, indexes, jobs and rate limits."""
