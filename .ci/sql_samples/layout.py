"""A sample `layout`, with which sqlfluff renders the templates in sql/requests."""

name = "'combined'"
separator = "' '"
pattern = "'.*'"
fields = [{"name": "'client'"}]
segments = [
    {"number": 1, "words": 2, "last_words": (1, 2)},
    {"number": 3, "words": 2, "last_words": (1, 2)},
]
words = [{"segment": 1, "place": 1, "prefix": "", "field": 0, "suffix": ""}]
least_segments = 3
title_lines = 0
pointers = ["/ts"]
delimited = header = agent_spaces = None


def places(role: str) -> list[int]:
    return [0]
