"""The tax skill: the law as data, the calculators and their conversations."""
