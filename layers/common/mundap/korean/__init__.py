"""Reading and writing Korean, with no knowledge of any skill."""
