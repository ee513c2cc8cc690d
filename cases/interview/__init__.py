"""“Is this still right?”: its questions, the answers in words, and one that is under way."""
