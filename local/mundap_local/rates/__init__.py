"""Reading wage tables and norms from CSV and XLSX files, as people save them."""
