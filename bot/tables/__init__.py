"""This layer holds the table: its record, its dealer, its clock, and what each seat may do."""
