"""Papers that Caseboard reads: taking them in, finding whose they are, and checking them."""
