"""Follow-ups to a priced estimate, with the talk around them. Imported only once there is one."""
