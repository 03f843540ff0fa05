"""Which summaries are about the same entity, and why."""
