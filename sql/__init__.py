"""The SQL files, one folder a stage."""
