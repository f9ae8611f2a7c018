"""Questions to a finished database."""
