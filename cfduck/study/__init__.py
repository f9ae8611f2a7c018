"""The reference study's generated data."""
