"""The measurements behind docs/performance.md. All load goes to loopback, for a bounded time."""
