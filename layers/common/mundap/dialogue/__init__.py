"""The dialogue engine that every form-filling skill runs on."""
