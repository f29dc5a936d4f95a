"""Pure parsers for the formats of one ATS, kept apart where they would make its spider hard to read."""
