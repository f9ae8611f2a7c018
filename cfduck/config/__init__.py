"""What a command was asked to do: its options, and the settings that they expand to."""
