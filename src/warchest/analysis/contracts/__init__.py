"""What a contract is worth, which terms to negotiate for, and how to spend under it.

`prospects`, `lineup` and `tariffs` ask the real rule code for every figure, by way of `trials`. `battles`
plays many futures, whatever the terms, and `books` prices them under any. `negotiations` lists the terms
worth asking for, and `outlook` sums up. `planning` and `program` are the planner.
Import what you need from those modules: most of them load numpy or HiGHS.
"""
