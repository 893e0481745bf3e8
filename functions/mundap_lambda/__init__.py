"""One thin handler per Lambda function, and the HTTP plumbing that they share."""
