"""One thin handler per Lambda function, and the HTTP plumbing that they share."""

from mundap_lambda.collector import postpone_first_collection

postpone_first_collection()
