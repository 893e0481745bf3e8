"""Labor cost from the 표준품셈: the rate book, its search and the calculator."""
