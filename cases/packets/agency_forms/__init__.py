"""An office's blank agency forms, and filling them in."""
