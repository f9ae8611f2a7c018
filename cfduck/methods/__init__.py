"""The methods that make lists."""
