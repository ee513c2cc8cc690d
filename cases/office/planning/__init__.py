"""A caseworker's weeks ahead: what falls due, their own tasks, and who covers for them."""
