"""A game as one Markdown file: reading it, with only marked text for players, and writing it.

`outline` finds its headings, quotes and comments, `marks` says whom each line is for, and
`settings` and `sheets` strictly read what changes play.
"""
