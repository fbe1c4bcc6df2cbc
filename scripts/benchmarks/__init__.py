"""The measurements behind docs/performance.md and docs/compatibility.md."""
