"""All that knows format 1. It names tables and columns itself, so that later changes to the schema leave it alone."""
