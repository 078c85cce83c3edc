"""Files, tables and their times, whatever they hold."""
