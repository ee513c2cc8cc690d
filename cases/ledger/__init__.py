"""What happened to each case, and the only code that derives its state from that."""
