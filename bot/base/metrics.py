"""Declare what this process counts for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

_WAITS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)

INTENTS = Counter(
    "nardy_intents", "Commands, presses and other updates", ["platform", "kind", "outcome"]
)
INTENT_SECONDS = Histogram(
    "nardy_intent_seconds", "From an intent to its commit", ["platform"], buckets=_WAITS
)
JOBS = Counter("nardy_jobs", "Deferred work, by how it went", ["kind", "outcome"])
JOB_SECONDS = Histogram(
    "nardy_job_seconds", "A job's running time, its wait to send included", ["kind"], buckets=_WAITS
)
LINE_SECONDS = Histogram(
    "nardy_line_seconds", "A message's wait for the rate limits", ["platform"], buckets=_WAITS
)
HOLDS = Counter("nardy_holds", "Requests that a platform answered with 429", ["platform"])
TOUCH_SOCKETS = Gauge("nardy_touch_sockets", "Touch boards that are open in this process")
