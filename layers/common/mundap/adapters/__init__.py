"""The ports of mundap_shared, on AWS."""
