"""What the API does, independent of HTTP and of any one store."""
