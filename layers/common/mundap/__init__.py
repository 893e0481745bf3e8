"""The skills, the dialogue engine, the use cases and the AWS adapters."""
