"""The pages. A view may raise a `Refusal`: it becomes an error page with its message."""
