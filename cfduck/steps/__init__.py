"""The steps of a run. Each orders SQL files and binds their parameters."""
